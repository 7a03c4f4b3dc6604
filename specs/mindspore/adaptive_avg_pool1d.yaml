op: adaptive_avg_pool1d
mappings:
  - source: torch.nn.AdaptiveAvgPool1d
    target: mindspore.nn.AdaptiveAvgPool1d
    include: [_adaptive_1d.yaml, _sum_overflow.yaml]
  - source: torch.nn.functional.adaptive_avg_pool1d
    target: mindspore.ops.adaptive_avg_pool1d
    include: [_adaptive_1d.yaml, _sum_overflow.yaml]
  - source: torch.nn.AdaptiveAvgPool1d
    target: mindspore.mint.nn.AdaptiveAvgPool1d
    include: _mint.yaml
  - source: torch.nn.functional.adaptive_avg_pool1d
    target: mindspore.mint.nn.functional.adaptive_avg_pool1d
    include: _mint.yaml
differences:
  empty-gradient:
    only: [mindspore.nn.*, mindspore.ops.*]
    kind: refuses
    phase: backward
    when: empty
    words: the input is empty
    note: The backward pass fails on an input without elements, such as an empty batch.
