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
differences:
  single-output:
    kind: values
    when: smooth and not corners and any((outputs == 1) & (sizes > 1))
    words: a linear or bicubic resize without align_corners shrinks an axis to 1
    note: An axis that shrinks to one pixel is sampled at its start, where PyTorch samples its middle.
