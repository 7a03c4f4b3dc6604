# yaml-language-server: $schema=../schema/mappings.json
mappings:
  - {source: torch.nn.UpsamplingNearest2d, target: torch.nn.UpsamplingNearest2d}
  - {source: torch.nn.functional.upsample_nearest, target: torch.nn.functional.upsample_nearest}
include: _nearest.yaml
