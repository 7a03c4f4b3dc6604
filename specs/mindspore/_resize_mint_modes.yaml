include: _resize_mint.yaml
requires:
  mode:
    holds: mode not in ('area', 'nearest-exact', 'lanczos')
    words: mode is not 'area', 'nearest-exact' or 'lanczos'
    note: There are no modes 'area', 'nearest-exact' and 'lanczos'.
unavailable:
  no-cpu-kernel:
    devices: CPU
    when: mode in ('linear', 'bilinear', 'bicubic')
    message: unregistered
    words: mode is 'linear', 'bilinear' or 'bicubic'
    note: The modes 'linear', 'bilinear' and 'bicubic' have no CPU kernel.
