include: mindspore/_subnormals.yaml
differences:
  graph-subnormals:
    modes: graph
    kind: [values, indices, ties, gradient]
    when: holds_subnormal
    where: window_smallest < smallest_normal and abs(window_max) < smallest_normal
    within: 2 * smallest_normal
    gradient_within: 2 * prod(outputs)
    words: in graph mode, a window's largest value is subnormal, or 0 beside a subnormal one
    note: A compiled graph takes subnormal numbers for 0, so it returns 0 or picks another of them.
    imprecise: Some kernels return the number that they pick unchanged, and it is often the right one.
