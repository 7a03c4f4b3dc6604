include: [_export.yaml, _single_precision.yaml]
features:
  sampled: mode != 'area'
requires:
  no-antialias:
    holds: not antialias
    only: "*.interpolate"
    words: antialias is off
    message: "export: "
    note: antialias is refused at export, and with it the lanczos mode.
  no-inter-area:
    source_versions: '>=2.16'
    holds: mode != 'inter-area'
    only: ["*.interpolate", "*.Upsample", "*.upsample"]
    words: mode is not 'inter-area'
    message: "export: "
    note: The exporter needs a PyTorch before 2.16, which has no mode 'inter-area'.
  no-recompute:
    holds: size is not None or not (recompute_scale_factor or mode == 'area')
    only: ["*.interpolate", "*.Upsample", "*.upsample"]
    words: a scale_factor goes with neither recompute_scale_factor nor the area mode
    message: "export: "
    note: A scale_factor is refused at export with recompute_scale_factor or the area mode. Pass size.
differences:
  empty-batch:
    kind: crash
    when: N == 0 and size is not None and sampled
    words: an empty batch is resized to a size
    note: Resizing an empty batch to a size makes tract abort the process.
  rounded-factor:
    kind: shape
    when: size is None and any(floor(f32(sizes * f32(factors))) != outputs)
    words: a size times its scale_factor is within a rounding of a whole number
    note: The output size is worked out in float32, so it can be off by one. Pass size.
