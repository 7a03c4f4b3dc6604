include: _lp_pool.yaml
differences:
  # PyTorch's layers pass the norm as a float, so they take integers under any finite one.
  more-integers:
    source_versions: '>=2.13'
    kind: accepts
    when: not floating and not invalid and isinf(norm_type) and (dims == 1 or dtype == 'bool')
    words: the input holds integers that PyTorch cannot pool under an infinite norm_type
    note: Integers are turned into float32, where PyTorch refuses them.
