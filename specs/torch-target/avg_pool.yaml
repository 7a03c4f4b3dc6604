# yaml-language-server: $schema=../schema/mappings.json
mappings:
  - {source: torch.nn.AvgPool1d, target: torch.nn.AvgPool1d}
  - {source: torch.nn.functional.avg_pool1d, target: torch.nn.functional.avg_pool1d}
  - {source: torch.nn.AvgPool2d, target: torch.nn.AvgPool2d}
  - {source: torch.nn.functional.avg_pool2d, target: torch.nn.functional.avg_pool2d}
  - {source: torch.nn.AvgPool3d, target: torch.nn.AvgPool3d, without: cuda-empty-integers}
  - {source: torch.nn.functional.avg_pool3d, target: torch.nn.functional.avg_pool3d, without: cuda-empty-integers}
include: [_empty_integers.yaml, _half_volume.yaml]
features:
  returns_early: empty
requires:
  cuda-integers:
    devices: CUDA
    holds: floating or (empty and dims < 3)
    message: not implemented for
    words: the input holds floats or, in 1-D and 2-D, is empty
    note: CUDA has no kernel for integers.
