title: Sampling at a grid
include: _tensor.yaml
oracle: grid_sample
gradients: [input, grid]
apis:
  torch.nn.functional.grid_sample: {}
features:
  dims: rank - 2
  corners: align_corners is True
  outputs: grid_shape[1:-1]
  # For each output element: whether a coordinate has no place in the input.
  undefined: any(isnan(grid_value)) or (padding_mode == 'reflection' and any(isinf(grid_value)))
  has_undefined: some(isnan(grid)) or (padding_mode == 'reflection' and some(isinf(grid)))
unsafe: rank == 4 and padding_mode != 'zeros' and has_undefined
faults:
  zero-times-infinity:
    kind: [values, gradient]
    when: mode != 'nearest'
    where: window_nans + window_infs > 0
    words: a pixel beside the sample is NaN or infinite
    note: PyTorch multiplies a neighbour that is not finite by a weight of 0, and returns NaN.
refuses:
  rank: rank not in (4, 5)
  mode: mode not in ('bilinear', 'nearest', 'bicubic') or (mode == 'bicubic' and rank == 5)
  padding-mode: padding_mode not in ('zeros', 'border', 'reflection')
  grid-shape: len(grid_shape) != rank or grid_shape[0] != N or grid_shape[-1] != dims
  grid-dtype: grid_dtype != dtype
  empty: 0 in sizes
domain:
  mode:
    usual: default, 'bilinear', 'nearest', 'bicubic'
    invalid: ('linear',)
  padding_mode:
    usual: default, 'zeros', 'border', 'reflection'
    invalid: ('wrap',)
  align_corners:
    usual: default, True, False
    odd: None, True
  unit:
    usual: (1, 1), (1, 1) if mode == 'bicubic' else (1, 1, 1)
    invalid: (1,), (1, 1, 1)
  leading:
    usual: (1, 1), (randint(1, 2), randint(1, 3))
    odd: (0, 1), (1, 0), (2, 5), (3, 1)
  lengths:
    usual: randint(2 * unit, 6), 2 ** randint(unit, 3)
    odd: unit, where(randint(0 * unit, 1), 1, 4), 14 * unit, (*unit[1:] * 2, randint(100, 3000))
    invalid: ((*unit[1:], 0),)
  shape:
    usual: ((*leading, *int(lengths)),)
  points:
    usual: (randint(unit, 4),)
    odd: unit, (*unit[1:], 0), (*unit[1:], randint(9, 40))
    last_resort: (1,)
  points_shape:
    usual: ((shape[0], *(points if len(points) == dims else 3 * ones), dims),)
    invalid: (shape[0] + 1, *points, dims), (shape[0], *points, dims + 1)
    last_resort: (1, 1, 1, 2)
  points_dtype:
    usual: (dtype,)
    invalid: ('float64' if dtype != 'float64' else 'float32',)
  coordinates:
    usual: ('inside', 'outside')
    odd: ('centres', 'halves', 'border', 'non-finite', 'far')
tensors:
  grid: {shape: points_shape, dtype: points_dtype, fill: "('grid', coordinates, shape[2:] if rank > 2 else (1,), corners)"}
