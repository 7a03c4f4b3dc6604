include: _pooling.yaml
oracle: max_unpool
features:
  kernels: per_axis(kernel_size, dims)
  strides: kernels if stride is None else per_axis(stride, dims)
  pads: per_axis(padding, dims)
  natural: (sizes - 1) * strides + kernels - 2 * pads
  outputs: natural if output_size is None else tuple(output_size)[-dims:]
  places: prod(max(outputs, 0))
refuses:
  kernel-length: is_sequence(kernel_size) and len(kernel_size) != dims
  output-length: output_size is not None and len(output_size) not in (dims, dims + 2)
  output-size: output_size is not None and any(abs(outputs - natural) >= strides)
  negative-output: any(outputs < 0)
  index-dtype: indices_dtype != 'int64'
  index-shape: len(indices_shape) != rank or not indices_shape == shape
  empty: 0 in shape[1:]
  index: some(indices < 0) or some(indices >= places)
domain:
  kernel_size:
    usual: randint(2, 3), randint(ones, 4)
    odd: 1, list(randint(ones, 3))
    invalid: 0, (*ones, 1)
  stride:
    usual: default, randint(1, 3)
    odd: None, randint(ones, 4), list(randint(ones, 3))
    invalid: (0,)
  padding:
    usual: default, (min(kernels) - 1) // 2
    odd: randint(0, kernels // 2), list(kernels // 2)
    invalid: (-1,)
  lengths:
    usual: (randint(ones, 4),)
    odd: ones, where(randint(0 * ones, 1), 1, 3), typical_lengths // 2
    invalid: ((*ones[1:], 0),)
  shape:
    usual: ((*leading, *max(lengths, 0)),)
  output_size:
    usual: default, default, natural + randint(0, strides - 1)
    odd: >-
      natural - randint(0, strides - 1), list(natural), (*shape[:-dims], *(natural + randint(0, strides - 1))), None
    invalid: natural + strides, natural - strides, (C, *natural)
  index_fill:
    last_resort: ('constant', 0)
    usual: (('indices', places, dims, 'different'),)
    odd: ('indices', places, dims, 'different'), ('indices', places, dims, 'repeated')
    invalid: ('indices', places, dims, 'negative'), ('indices', places, dims, 'past')
  index_dtype:
    usual: ('int64',)
    invalid: ('int32',)
tensors:
  indices: {shape: shape, dtype: index_dtype, fill: index_fill}
