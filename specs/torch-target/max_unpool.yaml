# yaml-language-server: $schema=../schema/mappings.json
mappings:
  - {source: torch.nn.MaxUnpool1d, target: torch.nn.MaxUnpool1d}
  - {source: torch.nn.functional.max_unpool1d, target: torch.nn.functional.max_unpool1d}
  - {source: torch.nn.MaxUnpool2d, target: torch.nn.MaxUnpool2d}
  - {source: torch.nn.functional.max_unpool2d, target: torch.nn.functional.max_unpool2d}
  - {source: torch.nn.MaxUnpool3d, target: torch.nn.MaxUnpool3d}
  - {source: torch.nn.functional.max_unpool3d, target: torch.nn.functional.max_unpool3d}
differences:
  cuda-repeated-index:
    devices: CUDA
    kind: values
    when: not invalid
    where: window_size > 1
    as_if: {preferred: got}
    words: two elements of a plane have the same index
    note: On the CPU the last of them stays, and on CUDA any one. Max pooling with overlapping windows gives such indices.
    imprecise: The values can be equal, or the last can stay by chance.
  cuda-index-assertion:
    devices: CUDA
    kind: crash
    when: invalid == 'index'
    message: leaves the device unusable
    words: an index lies outside the output
    note: An assertion in the kernel fails, and with it every later CUDA call of the process. The CPU raises an error.
  cuda-unpooled-integers:
    devices: CUDA
    kind: accepts
    when: not floating and not invalid
    message: not implemented for
    words: the input holds integers
    note: CUDA unpools integers, for which the CPU has no kernel.
