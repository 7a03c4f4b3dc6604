op: adaptive_max_pool1d
mappings:
  - source: torch.nn.AdaptiveMaxPool1d
    target: mindspore.nn.AdaptiveMaxPool1d
  - source: torch.nn.functional.adaptive_max_pool1d
    target: mindspore.ops.adaptive_max_pool1d
  - source: torch.nn.AdaptiveMaxPool1d
    target: mindspore.mint.nn.AdaptiveMaxPool1d
    inherit: false
    include: _mint.yaml
  - source: torch.nn.functional.adaptive_max_pool1d
    target: mindspore.mint.nn.functional.adaptive_max_pool1d
    inherit: false
    include: _mint.yaml
include: [_adaptive_1d.yaml, _nonempty_batch.yaml, _max_pool_basic.yaml]
features: {basic: true}
parameters:
  return_indices: null
