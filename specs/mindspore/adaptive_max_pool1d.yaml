op: adaptive_max_pool1d
mappings:
  - source: torch.nn.AdaptiveMaxPool1d
    target: mindspore.nn.AdaptiveMaxPool1d
  - source: torch.nn.functional.adaptive_max_pool1d
    target: mindspore.ops.adaptive_max_pool1d
parameters:
  output_size: output_size
  return_indices: null          # the target has no such parameter
ranks: [3]
dtypes: [float16, float32]
requires:
  length-divisible:
    holds: L % output_size == 0
    note: The input length must be a multiple of output_size.
differences:
  minus-infinity:
    kind: values
    where: window_max == -inf   # excuses these output elements and no others
    note: A window of -inf gives the lowest finite float.
