title: Pixel shuffle
include: _tensor.yaml
oracle: pixel_shuffle
constants: {dims: 2}
apis:
  torch.nn.PixelShuffle: {}
  torch.nn.functional.pixel_shuffle: {}
refuses:
  rank: rank < 3
  factor: upscale_factor < 1
  channels: C % (upscale_factor * upscale_factor) != 0
  dtype: dtype in ('uint16', 'uint32', 'uint64') and not empty
faults:
  torch-empty-gradient:
    kind: accepts
    phase: backward
    when: empty and upscale_factor > 1
    note: PyTorch's backward pass fails on an empty batch.
domain:
  upscale_factor:
    usual: 2, 3
    odd: 1, 4
    invalid: (0,)
  leading:
    usual: (1,), (randint(2, 3),)
    odd: (), (2, 2), (0,)
  channels:
    usual: (upscale_factor * upscale_factor * randint(1, 3),)
    invalid: (upscale_factor * upscale_factor + 1,)
  shape:
    usual: ((*leading, channels, *randint(ones, 4)),)
    odd: (*leading, channels, 1, 1), (*leading, channels, 14, 14)
    invalid: ((4, 4),)
