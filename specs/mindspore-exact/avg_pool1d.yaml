op: avg_pool1d
include: _integer_sum.yaml
mappings:
  - source: torch.nn.AvgPool1d
    target: compat.exact.AvgPool1d
  - source: torch.nn.functional.avg_pool1d
    target: compat.exact.avg_pool1d
