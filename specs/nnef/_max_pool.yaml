include: [_sliding.yaml, _maximum.yaml]
features:
  pooled: true
  indexed: return_indices
  mixed_lengths: mixed_stride or short_kernel != (dims > 1 and is_sequence(dilation) and len(dilation) == 1)
  lowest: >-
    -dtype_limit if floating else 0 if dtype == 'uint8'
    else -2 ** (7 if dtype == 'int8' else 15 if dtype == 'int16' else 31 if dtype == 'int32' else 63)
differences:
  index-zero:
    kind: [indices, ties]
    where: window_max <= lowest and window_nans == 0 and any((position > 0) | (pads % dilations > 0))
    gives: 0
    words: a window holds only -inf or the lowest value of its dtype
    note: A window with nothing above the lowest value of its dtype, such as 0 in uint8, gets the index 0.
