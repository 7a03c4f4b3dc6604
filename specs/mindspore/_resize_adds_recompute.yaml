# For the sources that have no recompute_scale_factor.
adds:
  recompute_scale_factor:
    value: True if size is None and not takes_factor else default
    note: Without it, only area mode and 5-D input can have a scale_factor.
