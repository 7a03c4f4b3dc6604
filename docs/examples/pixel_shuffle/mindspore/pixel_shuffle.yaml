op: pixel_shuffle
mappings:
  - source: torch.nn.PixelShuffle
    target: mindspore.nn.PixelShuffle
  - source: torch.nn.functional.pixel_shuffle
    target: mindspore.ops.pixel_shuffle
differences:
  wide-unsigned:
    kind: accepts
    when: invalid == 'dtype'
    note: It also takes uint16, uint32 and uint64.
examples:
  - call: torch.nn.PixelShuffle(2)(x)
    tensors: {x: {shape: [4, 1, 1], dtype: uint16}}
  - call: torch.nn.functional.pixel_shuffle(x, 2)
    tensors: {x: {shape: [4, 1, 1], dtype: uint16}}
