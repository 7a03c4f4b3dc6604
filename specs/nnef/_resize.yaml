include: _export.yaml
requires:
  no-antialias:
    holds: not antialias
    only: "*.interpolate"
    words: antialias is off
    message: "export: "
    note: antialias is refused at export, and with it the lanczos mode.
  no-recompute:
    holds: size is not None or not (recompute_scale_factor or mode == 'area')
    only: ["*.interpolate", "*.Upsample", "*.upsample"]
    words: a scale_factor goes with neither recompute_scale_factor nor the area mode
    message: "export: "
    note: A scale_factor is refused at export with recompute_scale_factor or the area mode. Pass size.
