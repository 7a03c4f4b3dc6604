title: 2-D average pooling
include: _avg_pool.yaml
constants: {dims: 2}
apis:
  torch.nn.AvgPool2d: {}
  torch.nn.functional.avg_pool2d: {}
# The layers of well-known networks, for which a framework may have a fast path.
examples:
  - {call: 'torch.nn.AvgPool2d(3, 1, 1)(x)', tensors: {x: {shape: [1, 2, 8, 8]}}}
  - {call: 'torch.nn.functional.avg_pool2d(x, 3, 1, 1)', tensors: {x: {shape: [1, 2, 8, 8]}}}
  - {call: 'torch.nn.AvgPool2d(2, 2)(x)', tensors: {x: {shape: [1, 2, 14, 14]}}}
  - {call: 'torch.nn.functional.avg_pool2d(x, 2, 2)', tensors: {x: {shape: [1, 2, 14, 14]}}}
  - {call: 'torch.nn.AvgPool2d(5, 3)(x)', tensors: {x: {shape: [1, 2, 17, 17]}}}
  - {call: 'torch.nn.functional.avg_pool2d(x, 5, 3)', tensors: {x: {shape: [1, 2, 17, 17]}}}
  - {call: 'torch.nn.AvgPool2d(7)(x)', tensors: {x: {shape: [1, 2, 7, 7]}}}
  - {call: 'torch.nn.functional.avg_pool2d(x, 7)', tensors: {x: {shape: [1, 2, 7, 7]}}}
