op: adaptive_max_pool3d
mappings:
  - source: torch.nn.AdaptiveMaxPool3d
    target: mindspore.nn.AdaptiveMaxPool3d
    include: _adaptive_max_pool.yaml
  - source: torch.nn.functional.adaptive_max_pool3d
    target: mindspore.ops.adaptive_max_pool3d
    include: _adaptive_max_pool.yaml
dtypes: [float16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64]
requires:
  empty-input:
    holds: not empty
    words: the input is not empty
    note: An input without elements, such as an empty batch, is refused.
  no-none:
    holds: not any(is_none(asked))
    words: output_size holds no None
    note: output_size cannot hold None; write the input's size.
differences:
  int32-indices:
    kind: dtype
    part: indices
    when: return_indices
    words: return_indices is true
    note: The indices are int32, not int64.
  integers:
    kind: accepts
    when: not floating and not invalid
    words: the input holds integers
    note: Integers are accepted, where PyTorch has no kernel.
