op: avg_pool2d
mappings:
  - source: torch.nn.AvgPool2d
    target: AveragePooling2D.average_pooling_2d
  - source: torch.nn.functional.avg_pool2d
    target: AveragePooling2D.average_pooling_2d
include: _window.yaml
parameters:
  ceil_mode: null
  divisor_override: null
  count_include_pad:
    value: default if count_include_pad or all(pads == 0) else count_include_pad
    note: There is no such parameter. Padding always counts.
requires:
  padding-counts:
    holds: count_include_pad or all(pads == 0)
    words: count_include_pad is true or there is no padding
    message: unknown keyword
    note: Padding cannot be left out of the average.
