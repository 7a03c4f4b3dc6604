differences:
  corners-by-factor:
    kind: values
    when: smooth and corners and size is None and any((sizes * factors != outputs) & (sizes > 1) & (outputs > 1))
    words: align_corners is on and a size times its scale_factor is not whole
    note: The samples are spread over the unrounded output size, so the last one misses the corner. Pass size.
