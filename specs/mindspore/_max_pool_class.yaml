include: _window.yaml
features:
  plain: all(pads == 0) and all(dilations == 1) and not ceil_mode and not return_indices
parameters:
  dilation: {value: compact(dilations)}
adds:
  pad_mode:
    value: default if plain else 'pad'
    note: padding, dilation, ceil_mode and return_indices need 'pad'. 'same' is not padding=k//2.
