include: _adaptive.yaml
oracle: adaptive_max_pool
domain:
  return_indices:
    usual: default, True
