include: _window.yaml
features:
  plain: all(pads == 0) and not ceil_mode and divisor_override is None
parameters:
  count_include_pad: {value: default if plain else count_include_pad}
adds:
  pad_mode:
    value: default if plain else 'pad'
    note: padding, ceil_mode and divisor_override need 'pad'. 'same' is not padding=k//2.
