dtypes: [float16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64]
parameters:
  kernel_size: {value: compact(kernels)}
  stride: {value: default if stride is None else compact(strides)}
  padding: {value: compact(pads)}
  output_size:
    value: default if output_size is None else tuple(outputs if len(output_size) == dims + 2 else output_size)
requires:
  empty-input:
    holds: shape[0] > 0 and C > 0
    words: the batch and the channels are not empty
    note: An empty batch is refused.
  empty-output:
    holds: places > 0
    words: the output is not empty
    note: A call whose output is empty is refused.
  window-arguments:
    holds: all(kernels >= 1) and all(pads >= 0) and (dims > 1 or strides[0] != 0)
    words: the kernel is positive and the padding is not negative
    note: A kernel of 0 or a negative padding is refused, and in one dimension a stride of 0.
  natural-size:
    only: '*3d'
    holds: all(natural > 0)
    words: the output would not be empty without output_size
    note: Padding that leaves nothing is refused, even if output_size asks for more.
differences:
  integers:
    kind: accepts
    when: not floating and invalid in (None, 'index-dtype')
    words: the input holds integers
    note: Integers are accepted, where PyTorch has no kernel.
  int32-indices:
    kind: accepts
    when: invalid == 'index-dtype' and (not empty or N * C > 0 and all(outputs > 0) and (dims < 3 or all(natural > 0)))
    words: the indices are int32
    note: int32 indices are accepted, where PyTorch needs int64.
  zero-stride:
    only: '*[23]d'
    kind: [shape, accepts]
    when: >-
      stride is not None and all(strides == 0) and
      ((dims == 3 or any(sizes > 1)) if output_size is None else all(abs(outputs - sizes * kernels + 2 * pads) < kernels))
    words: stride is 0
    note: A stride of 0 stands for the kernel size, where PyTorch takes it literally or refuses it.
  empty-axis:
    kind: accepts
    when: invalid == 'empty' and N * C > 0 and all(outputs > 0) and (dims < 3 or all(natural > 0))
    words: a spatial axis of the input is empty
    note: An input with an empty axis gives zeros, where PyTorch refuses it.
  channels-in-output-size:
    kind: accepts
    when: invalid == 'output-length' and len(output_size) == dims + 1
    words: output_size has an entry for the channels, but none for the batch
    note: output_size may start with the channels, which PyTorch refuses.
