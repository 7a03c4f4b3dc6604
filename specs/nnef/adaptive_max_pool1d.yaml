op: adaptive_max_pool1d
mappings:
  - source: torch.nn.AdaptiveMaxPool1d
    target: torch.nn.AdaptiveMaxPool1d
  - source: torch.nn.functional.adaptive_max_pool1d
    target: torch.nn.functional.adaptive_max_pool1d
include: _adaptive_max_pool.yaml
