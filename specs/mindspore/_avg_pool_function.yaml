include: [_avg_pool.yaml, _batched.yaml]
features:
  plain: false
parameters:
  padding:
    value: compact(twice(pads))
    note: A tuple has two numbers for each axis, before and after.
