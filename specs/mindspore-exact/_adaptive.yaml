differences:
  empty-gradient:
    kind: accepts
    phase: backward
    when: 0 in outputs or (C == 0 and any(outputs != 1))
    words: the result has no channels or a size of 0
    note: An empty result has a gradient of zeros, where PyTorch's backward pass raises an error.
