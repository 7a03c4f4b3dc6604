# Windows of a fixed size that move by a stride.
include: _pooling.yaml
features:
  kernels: per_axis(kernel_size, dims)
  strides: kernels if stride is None or (is_sequence(stride) and len(stride) == 0) else per_axis(stride, dims)
  pads: per_axis(padding, dims)
  dilations: per_axis(dilation, dims)
  spans: dilations * (kernels - 1) + 1
  room: sizes + 2 * pads - spans
  steps: -(-room // strides) if ceil_mode else room // strides
  # With ceil_mode, a last window that would start past the input is dropped.
  dropped: where(ceil_mode & (steps * strides >= sizes + pads), 1, 0)
  outputs: steps + 1 - dropped
  # How far the last window reaches past the padding.
  overhang: max((outputs - 1) * strides - room, 0)
refuses:
  kernel-length: is_sequence(kernel_size) and len(kernel_size) not in (1, dims)
  stride-length: is_sequence(stride) and len(stride) not in (0, 1, dims)
  padding-length: is_sequence(padding) and len(padding) not in (1, dims)
  dilation-length: is_sequence(dilation) and len(dilation) not in (1, dims)
  kernel: not is_int(kernels) or any(kernels < 1)
  stride: any(strides < 1)
  dilation: any(dilations < 1)
  negative-padding: any(pads < 0)
  wide-padding: any(pads > kernels // 2)
  empty: 0 in shape[-dims - 1:]
  small-input: any(outputs < 1)
domain:
  kernel_size:
    usual: randint(2, 3), randint(ones, 4)
    odd: >-
      1, list(randint(ones, 3)), (randint(1, 3),),
      pick(pick(5, 7), randint(5, (300, 20, 6)[dims - 1]), (*ones[1:], randint(5, 300)))
    invalid: 0, -1, (*ones, 1, 1)
  stride:
    usual: default, randint(1, 3)
    odd: randint(ones, 4), list(randint(ones, 3)), pick(None, None, (), (2,)), compact(kernels + randint(1, 3))
    invalid: 0, -1
  padding:
    usual: default, min(kernels) // 2, 0
    odd: randint(0, kernels // 2), pick(list(kernels // 2), (min(kernels) // 2,))
    invalid: max(kernels) // 2 + 1, -1
  dilation:
    usual: default, 1
    odd: randint(2, 3), pick(randint(ones, 3), list(randint(ones, 2)), (2,))
    invalid: (0,)
  ceil_mode:
    usual: default, True
  lengths:
    usual: max(spans - 2 * pads, 1) + randint(0 * ones, 5), spans + randint(0, 2 * strides), randint(ones, 7)
    odd: >-
      ones, max(spans - 2 * pads, 1), max(spans - 2 * pads - 1, 1), spans + strides * randint(0 * ones, 2),
      where(randint(0 * ones, 1), 1, spans + 1), max(typical_lengths, spans)
    invalid: (*spans[1:], 0), max(spans - 2 * pads - strides, 1)
  shape:
    usual: ((*leading, *max(lengths, 0)),)
