op: interpolate
mappings:
  - source: torch.nn.functional.interpolate
    target: torch.nn.functional.interpolate
  - source: torch.nn.Upsample
    target: torch.nn.Upsample
  - source: torch.nn.functional.upsample
    target: torch.nn.functional.upsample
include: [_resize.yaml, _nearest.yaml, _smooth.yaml, _cubic.yaml, _adaptive.yaml, _mean.yaml, _global_mean.yaml]
without: unbatched
features:
  averaged: mode == 'area'
  adaptive: mode == 'area' and size is not None
requires:
  empty-input:
    holds: not adaptive or 0 not in sizes
    words: in area mode, the resized axes have elements
    message: "export: "
    note: In area mode, an axis of length 0 is refused at export.
differences:
  single-output:
    kind: values
    when: smooth and not corners and any((outputs == 1) & (sizes > 1))
    as_if: {steps: "where(outputs == 1, 0, steps)"}
    within: kernel_error
    non_finite: extreme
    words: a linear or bicubic resize without align_corners shrinks an axis to 1
    note: An axis that shrinks to one pixel is sampled at its start, where PyTorch samples its middle.
  cubic-infinity:
    kind: values
    when: mode == 'bicubic' and has_inf
    where: window_infs > 0 and isnan(expected) and any(abs(centre - round(centre)) < 2 ** -10)
    non_finite: true
    words: a bicubic sample lies very close to a pixel, and reads an infinity
    note: The tiny weights beside that pixel are rounded otherwise, so an infinity can survive where PyTorch gives NaN.
    imprecise: Most often both sides give NaN.
