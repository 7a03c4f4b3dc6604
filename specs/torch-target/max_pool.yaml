# yaml-language-server: $schema=../schema/mappings.json
mappings:
  - {source: torch.nn.MaxPool1d, target: torch.nn.MaxPool1d}
  - {source: torch.nn.functional.max_pool1d, target: torch.nn.functional.max_pool1d}
  - {source: torch.nn.MaxPool2d, target: torch.nn.MaxPool2d}
  - {source: torch.nn.functional.max_pool2d, target: torch.nn.functional.max_pool2d}
  - {source: torch.nn.MaxPool3d, target: torch.nn.MaxPool3d}
  - {source: torch.nn.functional.max_pool3d, target: torch.nn.functional.max_pool3d}
include: _empty_integers.yaml
features:
  returns_early: empty
requires:
  cuda-integers:
    devices: CUDA
    holds: floating or empty
    message: not implemented for
    words: the input holds floats, or is empty
    note: CUDA has no kernel for integers.
differences:
  cuda-padding-only-gradient:
    devices: CUDA
    only: '*2d'
    kind: gradient
    beside: torch-padding-only-gradient
    when: any(dilations > sizes) and any(pads > 0) and some(window_size == 0)
    within: 2 * prod(outputs)
    words: dilation leaves a window with nothing but padding
    note: CUDA misplaces the gradients of some of those windows too, and drops those of the others.
    imprecise: It mostly drops them all, which is right.
