differences:
  empty-gradient:
    kind: accepts
    phase: backward
    when: places == 0 and not empty
    words: the output has a size of 0
    note: An empty result has a gradient of zeros, where PyTorch's backward pass raises an error.
