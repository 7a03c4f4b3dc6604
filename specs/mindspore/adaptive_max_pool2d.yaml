op: adaptive_max_pool2d
mappings:
  - source: torch.nn.AdaptiveMaxPool2d
    target: mindspore.nn.AdaptiveMaxPool2d
    include: _adaptive_max_pool.yaml
  - source: torch.nn.functional.adaptive_max_pool2d
    target: mindspore.ops.adaptive_max_pool2d
    include: _adaptive_max_pool.yaml
  - source: torch.nn.AdaptiveMaxPool2d
    target: mindspore.mint.nn.AdaptiveMaxPool2d
    include: _adaptive_max_pool.yaml
  - source: torch.nn.functional.adaptive_max_pool2d
    target: mindspore.mint.nn.functional.adaptive_max_pool2d
    include: _adaptive_max_pool.yaml
dtypes: [float16, float32, float64]
differences:
  subnormals:
    versions: '<2.8'
    kind: [values, indices, gradient]
    when: dtype != 'float16' and N * C > 1
    where: 0 < window_smallest < smallest_normal
    words: the input has several planes, and a window holds a subnormal number
    note: A subnormal number can count as 0.
    imprecise: It depends on which thread works on the plane.
  minus-one:
    kind: accepts
    when: any(outputs == -1) and all(outputs >= -1) and all(outputs != 0) and invalid == 'negative-output' and 0 not in sizes
    words: an output size is -1
    note: An output size of -1 keeps the input's size, where PyTorch refuses it.
  empty-input:
    kind: accepts
    when: 0 in shape[-3:] and invalid in (None, 'empty') and all(outputs > 0)
    words: the input has no channels, rows or columns
    note: An input without elements is accepted, where PyTorch refuses it.
examples:
  - {call: 'torch.nn.AdaptiveMaxPool2d((1, 7001))(x)', tensors: {x: {shape: [1, 1, 1, 9001]}}}
  - {call: 'torch.nn.functional.adaptive_max_pool2d(x, (1, 7001))', tensors: {x: {shape: [1, 1, 1, 9001]}}}
