op: max_pool3d
include: mindspore/_graph_maximum.yaml
mappings:
  - source: torch.nn.MaxPool3d
    target: compat.exact.MaxPool3d
  - source: torch.nn.functional.max_pool3d
    target: compat.exact.max_pool3d
