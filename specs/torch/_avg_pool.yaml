include: [_sliding.yaml, _sum_overflow.yaml]
oracle: avg_pool
constants: {dilation: 1, divisor_override: null}
refuses:
  divisor: divisor_override == 0
domain:
  count_include_pad:
    usual: default, False
  divisor_override:
    usual: default, default
    odd: randint(1, 7), pick(None, -2)
    invalid: (0,)
