# mindspore.ops.interpolate, which nn.Upsample and ops.upsample call. It picks a kernel by mode and rank.
include: _resize_kernels.yaml
features:
  upsample_kernel: rank == 5 if mode == 'nearest' else mode == 'trilinear'
  takes_factor: mode == 'area' or upsample_kernel
  recomputed: uneven and not takes_factor
differences:
  empty-input:
    kind: accepts
    when: invalid == 'empty' and rank < 5 and mode != 'area' and all(outputs > 0) and known_dtype
    words: a 3-D or 4-D input has no channels, or an axis of length 0
    note: An input without pixels is accepted, and the output is then read from memory outside it.
