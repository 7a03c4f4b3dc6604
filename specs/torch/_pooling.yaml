include: _tensor.yaml
features:
  typical_lengths: per_axis(pick(*((50, 128, 1000), (7, 13, 14, 28, 56), (7, 8, 14))[dims - 1]), dims)
refuses:
  rank: rank not in (dims + 1, dims + 2)
domain:
  leading:
    usual: (1, 1), (randint(1, 2), randint(1, 3))
    odd: (1,), (randint(2, 3),), (0, randint(1, 2)), (randint(2, 3), randint(4, 9))
    invalid: (), (1, 1, 1), (1, 0), (0,)
