title: 2-D fractional max pooling
include: _fractional_max_pool.yaml
constants: {dims: 2, spare: 0, sample_axes: [1, 0]}
apis:
  torch.nn.FractionalMaxPool2d: {is_class: true}
  torch.nn.functional.fractional_max_pool2d: {is_class: false}
