include: _sliding.yaml
oracle: max_pool
domain:
  return_indices:
    usual: default, True
unsafe: any(dilations > sizes) and any(pads > 0)
