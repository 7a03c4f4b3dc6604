op: adaptive_max_pool1d
include: _adaptive.yaml
mappings:
  - source: torch.nn.AdaptiveMaxPool1d
    target: compat.exact.AdaptiveMaxPool1d
  - source: torch.nn.functional.adaptive_max_pool1d
    target: compat.exact.adaptive_max_pool1d
