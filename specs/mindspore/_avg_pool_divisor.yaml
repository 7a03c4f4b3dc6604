include: _avg_pool_function.yaml
parameters:
  divisor_override:
    value: default if divisor_override is None else divisor_override
    note: No override is written 0, not None.
differences:
  zero-divisor:
    kind: accepts
    when: invalid == 'divisor' and all(outputs >= 1)
    words: divisor_override is 0
    note: A divisor_override of 0 means no override, where PyTorch refuses it.
