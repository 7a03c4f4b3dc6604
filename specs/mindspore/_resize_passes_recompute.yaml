parameters:
  recompute_scale_factor:
    value: True if size is None and not takes_factor else recompute_scale_factor
    note: Unless it is True, only area mode and 5-D input can have a scale_factor.
