# yaml-language-server: $schema=../schema/mappings.json
mappings:
  - {source: torch.nn.AdaptiveMaxPool1d, target: torch.nn.AdaptiveMaxPool1d}
  - {source: torch.nn.functional.adaptive_max_pool1d, target: torch.nn.functional.adaptive_max_pool1d}
  - {source: torch.nn.AdaptiveMaxPool2d, target: torch.nn.AdaptiveMaxPool2d}
  - {source: torch.nn.functional.adaptive_max_pool2d, target: torch.nn.functional.adaptive_max_pool2d}
  - {source: torch.nn.AdaptiveMaxPool3d, target: torch.nn.AdaptiveMaxPool3d}
  - {source: torch.nn.functional.adaptive_max_pool3d, target: torch.nn.functional.adaptive_max_pool3d}
include: _empty_integers.yaml
features:
  returns_early: shape[0] == 0 or (dims == 3 and 0 in outputs)
