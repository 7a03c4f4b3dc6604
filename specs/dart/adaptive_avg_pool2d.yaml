op: adaptive_avg_pool2d
mappings:
  - source: torch.nn.AdaptiveAvgPool2d
    target: globalAvgPool2dKeepDims
    note: &helper One line, printed with each script, that reshapes the result of globalAvgPool2d.
  - source: torch.nn.functional.adaptive_avg_pool2d
    target: globalAvgPool2dKeepDims
    note: *helper
  - source: torch.nn.AdaptiveAvgPool2d
    target: globalAvgPool2d
    without: float16-widened  # hidden by the shape
    differences: &flat
      axes-dropped:
        kind: shape
        note: The result is N x C, without the two axes of length 1.
  - source: torch.nn.functional.adaptive_avg_pool2d
    target: globalAvgPool2d
    without: float16-widened
    differences: *flat
include: _tensor.yaml
parameters:
  output_size:
    value: default if output_size is not None and all(outputs == 1) else output_size
    note: There is no such parameter. The output size is always 1.
requires:
  global-only:
    holds: all(outputs == 1)
    words: the output size is 1
    message: NoSuchMethodError
    note: It pools each plane to one value, and to no other size.
