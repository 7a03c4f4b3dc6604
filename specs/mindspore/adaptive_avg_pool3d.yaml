op: adaptive_avg_pool3d
mappings:
  - source: torch.nn.AdaptiveAvgPool3d
    target: mindspore.nn.AdaptiveAvgPool3d
    include: _adaptive_avg_pool.yaml
    dtypes: [float16, float32, float64, int8, int16, int32, int64, uint8]
  - source: torch.nn.functional.adaptive_avg_pool3d
    target: mindspore.ops.adaptive_avg_pool3d
    include: _adaptive_avg_pool.yaml
    dtypes: [float16, float32, float64, int8, int16, int32, int64, uint8]
  - source: torch.nn.AdaptiveAvgPool3d
    target: mindspore.mint.nn.AdaptiveAvgPool3d
    include: _mint.yaml
  - source: torch.nn.functional.adaptive_avg_pool3d
    target: mindspore.mint.nn.functional.adaptive_avg_pool3d
    include: _mint.yaml
differences:
  integers:
    only: [mindspore.nn.*, mindspore.ops.*]
    kind: accepts
    when: not floating and not invalid
    words: the input holds integers
    note: Integers are accepted, where PyTorch has no kernel.
  empty-output-gradient:
    only: [mindspore.nn.*, mindspore.ops.*]
    kind: accepts
    phase: backward
    when: any(outputs == 0)
    words: an output size is 0
    note: The gradient is zero, where PyTorch's backward pass refuses an empty output.
examples:
  - {call: 'torch.nn.AdaptiveAvgPool3d((1, 1, 7001))(x)', tensors: {x: {shape: [1, 1, 1, 1, 9001]}}}
  - {call: 'torch.nn.AdaptiveAvgPool3d((1, 1, 7462))(x)', tensors: {x: {shape: [1, 1, 1, 1, 9002]}}}
  - {call: 'torch.nn.functional.adaptive_avg_pool3d(x, (1, 1, 7462))', tensors: {x: {shape: [1, 1, 1, 1, 9002]}}}
  - {call: 'torch.nn.functional.adaptive_avg_pool3d(x, (1, 1, 7001))', tensors: {x: {shape: [1, 1, 1, 1, 9001]}}}
