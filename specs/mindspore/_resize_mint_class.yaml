parameters:
  size:
    value: default if size is None else size if is_sequence(size) else (size, size)
    note: It must have a number for each axis.
  scale_factor:
    value: >-
      default if not has_factor
      else float(scale_factor if is_sequence(scale_factor) else (scale_factor, scale_factor))
    note: It must have a float for each axis.
