title: 2-D max pooling
include: _max_pool.yaml
constants: {dims: 2}
apis:
  torch.nn.MaxPool2d: {}
  torch.nn.functional.max_pool2d: {}
# The layers of well-known networks, for which a framework may have a fast path.
examples:
  - {call: 'torch.nn.MaxPool2d(3, 2, 1)(x)', tensors: {x: {shape: [1, 2, 14, 14]}}}
  - {call: 'torch.nn.functional.max_pool2d(x, 3, 2, 1)', tensors: {x: {shape: [1, 2, 14, 14]}}}
  - {call: 'torch.nn.MaxPool2d(3, 2)(x)', tensors: {x: {shape: [1, 2, 13, 13]}}}
  - {call: 'torch.nn.functional.max_pool2d(x, 3, 2)', tensors: {x: {shape: [1, 2, 13, 13]}}}
  - {call: 'torch.nn.MaxPool2d(2, 2)(x)', tensors: {x: {shape: [1, 2, 14, 14]}}}
  - {call: 'torch.nn.functional.max_pool2d(x, 2, 2)', tensors: {x: {shape: [1, 2, 14, 14]}}}
  - {call: 'torch.nn.MaxPool2d(3, 2, ceil_mode=True)(x)', tensors: {x: {shape: [1, 2, 14, 14]}}}
  - {call: 'torch.nn.functional.max_pool2d(x, 3, 2, ceil_mode=True)', tensors: {x: {shape: [1, 2, 14, 14]}}}
  - {call: 'torch.nn.MaxPool2d(5, 1, 2)(x)', tensors: {x: {shape: [1, 2, 10, 10]}}}
  - {call: 'torch.nn.functional.max_pool2d(x, 5, 1, 2)', tensors: {x: {shape: [1, 2, 10, 10]}}}
