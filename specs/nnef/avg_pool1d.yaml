op: avg_pool1d
mappings:
  - source: torch.nn.AvgPool1d
    target: torch.nn.AvgPool1d
  - source: torch.nn.functional.avg_pool1d
    target: torch.nn.functional.avg_pool1d
include: _avg_pool.yaml
