op: adaptive_max_pool1d
mappings:
  - source: torch.nn.functional.adaptive_max_pool1d
    target: tiny.max_pool
parameters:
  output_size: {to: count, value: "asked[0]"}
  return_indices: null
dtypes: [float32]
requires:
  divisible:
    holds: outputs[0] > 0 and L % outputs[0] == 0
    words: output_size divides the length
    note: The length must be a multiple of output_size.
differences:
  nan-skipped:
    kind: values
    where: window_nans > 0
    gives: window_max
    words: a window holds NaN
    note: NaN is skipped.
examples:
  - call: F.adaptive_max_pool1d(x, 1)
    tensors: {x: {shape: [1, 1, 2], values: [1, nan]}}
