op: adaptive_avg_pool1d
mappings:
  - source: torch.nn.AdaptiveAvgPool1d
    target: torch.nn.AdaptiveAvgPool1d
  - source: torch.nn.functional.adaptive_avg_pool1d
    target: torch.nn.functional.adaptive_avg_pool1d
include: _adaptive_avg_pool.yaml
