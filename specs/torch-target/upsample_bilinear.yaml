# yaml-language-server: $schema=../schema/mappings.json
mappings:
  - {source: torch.nn.UpsamplingBilinear2d, target: torch.nn.UpsamplingBilinear2d}
  - {source: torch.nn.functional.upsample_bilinear, target: torch.nn.functional.upsample_bilinear}
include: _smooth.yaml
