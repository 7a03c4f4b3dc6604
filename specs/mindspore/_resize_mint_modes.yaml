include: _resize_mint.yaml
requires:
  mode:
    holds: mode not in ('area', 'nearest-exact', 'lanczos')
    words: mode is not 'area', 'nearest-exact' or 'lanczos'
    note: There are no modes 'area', 'nearest-exact' and 'lanczos'.
  factor-mode:
    versions: '<2.8'
    holds: size is not None or mode not in ('bilinear', 'bicubic')
    words: bilinear and bicubic mode are given a size
    note: Bilinear and bicubic mode refuse a scale_factor.
unavailable:
  no-cpu-kernel:
    devices: CPU
    when: mode in ('linear', 'bilinear', 'bicubic')
    message: [unregistered, Unsupported op]
    words: mode is 'linear', 'bilinear' or 'bicubic'
    note: The modes 'linear', 'bilinear' and 'bicubic' have no CPU kernel.
