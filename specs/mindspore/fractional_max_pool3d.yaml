op: fractional_max_pool3d
mappings:
  - source: torch.nn.FractionalMaxPool3d
    target: mindspore.nn.FractionalMaxPool3d
    include: _fractional_max_pool.yaml
  - source: torch.nn.functional.fractional_max_pool3d
    target: mindspore.ops.fractional_max_pool3d
    include: _fractional_max_pool.yaml
requires:
  empty-input:
    holds: not empty
    words: the input is not empty
    note: An input without elements, such as an empty batch, is refused.
differences:
  minus-infinity:
    kind: values
    where: window_max == -inf and window_nans == 0
    gives: -dtype_limit
    words: a window holds only -inf
    note: Such a window gives the lowest finite float.
