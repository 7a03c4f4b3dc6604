include: _sliding.yaml
oracle: lp_pool
constants: {padding: 0, dilation: 1}
refuses:
  norm: norm_type == 0
domain:
  norm_type:
    usual: 2, pick(1, 2.0, 3, 4)
    odd: pick(1.0, 1.5, 2.5), 0.5, pick(-1, -2.0), pick(inf, inf, -inf)
    invalid: (0,)
