title: 2-D adaptive average pooling
include: _adaptive_avg_pool.yaml
constants: {dims: 2}
apis:
  torch.nn.AdaptiveAvgPool2d: {}
  torch.nn.functional.adaptive_avg_pool2d: {}
# The layers of well-known networks, for which a framework may have a fast path.
examples:
  - {call: 'torch.nn.AdaptiveAvgPool2d(1)(x)', tensors: {x: {shape: [1, 2, 7, 7]}}}
  - {call: 'torch.nn.functional.adaptive_avg_pool2d(x, 1)', tensors: {x: {shape: [1, 2, 7, 7]}}}
  - {call: 'torch.nn.AdaptiveAvgPool2d(7)(x)', tensors: {x: {shape: [1, 2, 14, 14]}}}
  - {call: 'torch.nn.functional.adaptive_avg_pool2d(x, 7)', tensors: {x: {shape: [1, 2, 14, 14]}}}
  - {call: 'torch.nn.AdaptiveAvgPool2d(6)(x)', tensors: {x: {shape: [1, 2, 13, 13]}}}
  - {call: 'torch.nn.functional.adaptive_avg_pool2d(x, 6)', tensors: {x: {shape: [1, 2, 13, 13]}}}
