# The file that includes this says in `returns_early` which calls start no kernel.
differences:
  cuda-empty-integers:
    devices: CUDA
    kind: accepts
    when: not floating and invalid in (None, 'grid-dtype') and returns_early
    message: not implemented for
    words: the input holds integers, and the result is empty
    note: CUDA returns an empty result before it looks at the dtype, for which the CPU has no kernel.
