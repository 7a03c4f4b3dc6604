title: 3-D fractional max pooling
include: _fractional_max_pool.yaml
constants: {dims: 3, spare: 1, sample_axes: [0, 1, 2]}
apis:
  torch.nn.FractionalMaxPool3d: {is_class: true}
  torch.nn.functional.fractional_max_pool3d: {is_class: false}
