# What all operators share: an input of `dims` spatial axes, and its dtypes and values.
gradients: input
features:
  ones: per_axis(1, dims)
  batched: rank == dims + 2
  sizes: shape[-dims:]
  N: shape[0] if batched else 1
  C: shape[-dims - 1]
  D: shape[-3]
  H: shape[-2]
  W: shape[-1]
  L: shape[-1]
  half: dtype in ('float16', 'bfloat16')
  # The largest finite value of the dtype that the operator adds in, and of the input's own dtype.
  sum_limit: >-
    1.7976931348623157e308 if dtype == 'float64' else 2.0 ** 63 - 1024 if dtype == 'int64' else 3.4028234663852886e38
  dtype_limit: 65504 if dtype == 'float16' else 3.3895313892515355e38 if dtype == 'bfloat16' else sum_limit
  smallest_normal: 2 ** -14 if dtype == 'float16' else 2 ** -1022 if dtype == 'float64' else 2 ** -126
  # No window that the oracle takes adds up to more. It spares rules about overflow a run of the oracle.
  most_magnitude: largest * 2 ** 25
domain:
  dtype:
    usual: ('float32',)
    odd: >-
      'float16', 'float16', 'float16', 'float16', 'float64', 'float64', 'float64', 'bfloat16',
      pick('int8', 'int16', 'int32'), 'int64', 'uint8', pick('uint16', 'uint32', 'uint64', 'bool')
  fill:
    usual: ('normal', 'distinct')
    odd: >-
      'ties', 'relu', ('constant', 0), 'negative', 'positive', 'huge', 'tiny', 'extremes',
      ('special', nan, 'first'), ('special', nan, 'last'), ('special', nan, pick('some', 'most', 'all')),
      ('special', inf, 'first'), ('special', inf, 'last'), ('special', inf, pick('some', 'most')),
      ('special', -inf, 'first'), ('special', -inf, 'last'), ('special', -inf, pick('most', 'all')),
      ('special', None, pick('some', 'most'))
tensors:
  input: {shape: shape, dtype: dtype, fill: fill}
