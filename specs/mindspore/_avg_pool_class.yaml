include: _avg_pool.yaml
features:
  plain: all(pads == 0) and not ceil_mode and divisor_override is None
  as_mean: dims == 1 and plain and outputs[0] == 1
parameters:
  count_include_pad: {value: default if plain else count_include_pad}
adds:
  pad_mode:
    value: default if plain else 'pad'
    note: padding, ceil_mode and divisor_override need 'pad'. 'same' is not padding=k//2.
differences:
  empty-gradient:
    only: '*[12]d'
    kind: refuses
    phase: backward
    when: N == 0 and plain
    words: the batch is empty
    note: The backward pass fails on an empty batch.
  float32-gradient:
    only: '*[12]d'
    kind: gradient
    when: dtype == 'float64' and not in_3d and not as_mean and 2 ** 30 % prod(kernels) != 0
    within: 2 ** -21
    words: the input is float64 and the kernel's size is not a power of two
    note: The gradient is float64, but only as accurate as float32.
  four-axes:
    only: '*2d'
    kind: accepts
    when: >-
      is_sequence(kernel_size) and len(kernel_size) == 4 and kernel_size[:2] == 1
      and not any(is_none(stride)) and padding == 0 and not ceil_mode and divisor_override is None
    words: kernel_size has four entries that start with 1, 1
    note: A kernel_size of four entries is accepted, where PyTorch refuses it.
