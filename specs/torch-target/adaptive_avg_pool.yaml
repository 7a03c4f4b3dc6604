# yaml-language-server: $schema=../schema/mappings.json
mappings:
  - {source: torch.nn.AdaptiveAvgPool1d, target: torch.nn.AdaptiveAvgPool1d}
  - {source: torch.nn.functional.adaptive_avg_pool1d, target: torch.nn.functional.adaptive_avg_pool1d}
  - {source: torch.nn.AdaptiveAvgPool2d, target: torch.nn.AdaptiveAvgPool2d}
  - {source: torch.nn.functional.adaptive_avg_pool2d, target: torch.nn.functional.adaptive_avg_pool2d}
  - {source: torch.nn.AdaptiveAvgPool3d, target: torch.nn.AdaptiveAvgPool3d, include: _empty_integers.yaml}
  - source: torch.nn.functional.adaptive_avg_pool3d
    target: torch.nn.functional.adaptive_avg_pool3d
    include: _empty_integers.yaml
include: _mean.yaml
features:
  averages: 'True'
  returns_early: empty_volume
