# yaml-language-server: $schema=../schema/mappings.json
mappings:
  - {source: torch.nn.FractionalMaxPool2d, target: torch.nn.FractionalMaxPool2d}
  - {source: torch.nn.functional.fractional_max_pool2d, target: torch.nn.functional.fractional_max_pool2d}
  - {source: torch.nn.FractionalMaxPool3d, target: torch.nn.FractionalMaxPool3d}
  - {source: torch.nn.functional.fractional_max_pool3d, target: torch.nn.functional.fractional_max_pool3d}
differences:
  cuda-half-windows:
    devices: CUDA
    kind: [values, indices, ties]
    when: half
    where: window_moves
    as_if: &kernel {edge_dtype: "'float32'"}
    words: the input is float16 or bfloat16, and the start of a window rounds differently in float32
    note: CUDA places the windows in float32 and the CPU in the input's dtype, so a window can start elsewhere.
    imprecise: The moved window often has the same maximum.
  cuda-half-windows-gradient:
    devices: CUDA
    kind: gradient
    when: half and some(window_moves)
    as_if: *kernel
    words: the input is float16 or bfloat16, and the start of a window rounds differently in float32
    note: The gradient follows the windows, which can start elsewhere than on the CPU.
    imprecise: The moved window often has the same maximum.
  cuda-empty-gradient:
    devices: CUDA
    kind: refuses
    phase: backward
    when: not empty and 0 in outputs
    message: CUDA error
    words: the output has an empty axis
    note: CUDA's backward pass raises an error, where the CPU gives a gradient of zeros.
  cuda-empty-kernel:
    devices: CUDA
    versions: '<2.14'
    only: ['*2d', '*.fractional_max_pool3d']
    kind: crash
    phase: backward
    when: 0 in kernels and 0 not in outputs
    message: leaves the device unusable
    words: kernel_size is 0
    note: An assertion in the backward kernel fails, and with it every later CUDA call of the process.
