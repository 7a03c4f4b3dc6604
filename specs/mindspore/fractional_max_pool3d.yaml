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
  float16-windows:
    kind: [values, indices, ties]
    when: dtype == 'float16'
    where: window_moves
    as_if: &kernel
      edge_dtype: "'float32' if half else None"
      input: where(input == -inf, -dtype_limit, input)
      transposed_samples: not batched
    words: the input is float16 and the start of a window rounds differently in float32
    note: A window can start one place away from PyTorch's, which works out the starts in float16.
    imprecise: The moved window often has the same maximum.
  float16-windows-gradient:
    kind: gradient
    when: dtype == 'float16' and some(window_moves)
    as_if: *kernel
    words: the input is float16 and the start of a window rounds differently in float32
    note: The gradient follows the windows, which can start one place away from PyTorch's.
    imprecise: The moved window often has the same maximum.
  spare-samples:
    kind: [values, indices, gradient]
    when: not batched and C > 1 and _random_samples_shape[0] > 1
    as_if: *kernel
    words: the input has no batch axis and _random_samples has spare rows
    note: The channels read the wrong samples, so their windows lie elsewhere.
    imprecise: Other samples often give the same windows.
  minus-infinity:
    kind: values
    when: has_inf
    where: window_max == -inf and window_nans == 0
    gives: -dtype_limit
    words: a window holds only -inf
    note: A window of only -inf gives the lowest finite float.
  minus-infinity-index:
    kind: [indices, gradient]
    when: has_inf and largest == dtype_limit
    where: window_first == -inf and window_max == -dtype_limit and window_nans == 0
    as_if: *kernel
    words: a window starts with -inf, and its maximum is the lowest finite float
    note: The index and the gradient go to the -inf, which counts as the lowest finite float.
examples:  # the generator seldom makes these
  - call: torch.nn.FractionalMaxPool3d((1, 1, 2), 1, return_indices=True, _random_samples=samples)(x)
    tensors: &lowest_after_infinity
      x: {shape: [1, 1, 2, 2, 3], dtype: float16, values: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -.inf, -65504]}
      samples: {shape: [1, 1, 3], dtype: float16, values: [0, 0, 0]}
  - call: torch.nn.functional.fractional_max_pool3d(x, (1, 1, 2), 1, return_indices=True, _random_samples=samples)
    tensors: *lowest_after_infinity
