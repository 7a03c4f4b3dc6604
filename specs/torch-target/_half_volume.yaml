differences:
  cuda-half-volume:
    devices: CUDA
    only: '*3d'
    kind: accepts
    when: half and not invalid and sizes >= kernels
    message: not implemented for
    words: the input is float16 or bfloat16
    note: CUDA averages in three dimensions in float16 and bfloat16, for which the CPU has no kernel.
