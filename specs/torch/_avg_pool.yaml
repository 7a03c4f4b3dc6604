include: [_sliding.yaml, _sum_overflow.yaml]
oracle: avg_pool
constants: {dilation: 1, divisor_override: null}
faults:
  torch-lowest-over-minus-one:
    only: '*[23]d'
    kind: crash
    when: dtype == 'int64' and divisor_override == -1
    where: window_sum % 2 ** 64 == 2 ** 63
    words: divisor_override is -1, and an int64 window adds up to the lowest integer
    note: The quotient overflows, which kills PyTorch's process.
refuses:
  divisor: divisor_override == 0
domain:
  count_include_pad:
    usual: default, False
  divisor_override:
    usual: default, default
    odd: randint(1, 7), pick(None, -2)
    invalid: (0,)
    picks_kernel: default, randint(1, 7)
