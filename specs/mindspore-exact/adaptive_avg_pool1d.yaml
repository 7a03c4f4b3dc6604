op: adaptive_avg_pool1d
include: _adaptive.yaml
mappings:
  - source: torch.nn.AdaptiveAvgPool1d
    target: compat.exact.AdaptiveAvgPool1d
  - source: torch.nn.functional.adaptive_avg_pool1d
    target: compat.exact.adaptive_avg_pool1d
