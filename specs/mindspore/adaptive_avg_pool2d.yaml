op: adaptive_avg_pool2d
mappings:
  - source: torch.nn.AdaptiveAvgPool2d
    target: mindspore.nn.AdaptiveAvgPool2d
    include: _adaptive_avg_pool.yaml
    dtypes: [float16, float32, float64]
  - source: torch.nn.functional.adaptive_avg_pool2d
    target: mindspore.ops.adaptive_avg_pool2d
    include: _adaptive_avg_pool.yaml
    dtypes: [float16, float32, float64]
  - source: torch.nn.AdaptiveAvgPool2d
    target: mindspore.mint.nn.AdaptiveAvgPool2d
    include: _mint.yaml
  - source: torch.nn.functional.adaptive_avg_pool2d
    target: mindspore.mint.nn.functional.adaptive_avg_pool2d
    include: _mint.yaml
examples:
  - {call: 'torch.nn.AdaptiveAvgPool2d((1, 7001))(x)', tensors: {x: {shape: [1, 1, 1, 9001]}}}
  # An even length leaves room after the buffer, so that the overrun does not kill the process.
  - {call: 'torch.nn.AdaptiveAvgPool2d((1, 7462))(x)', tensors: {x: {shape: [1, 1, 1, 9002]}}}
  - {call: 'torch.nn.functional.adaptive_avg_pool2d(x, (1, 7462))', tensors: {x: {shape: [1, 1, 1, 9002]}}}
  - {call: 'torch.nn.functional.adaptive_avg_pool2d(x, (1, 7001))', tensors: {x: {shape: [1, 1, 1, 9001]}}}
