op: avg_pool3d
mappings:
  - source: torch.nn.AvgPool3d
    target: torch.nn.AvgPool3d
  - source: torch.nn.functional.avg_pool3d
    target: torch.nn.functional.avg_pool3d
include: _avg_pool.yaml
without: [exportable-dtype, sum-overflow]  # PyTorch has no 3-D average of these dtypes on the CPU
