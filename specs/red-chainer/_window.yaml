parameters:
  kernel_size: {to: ksize, value: compact(kernels)}
  stride: {value: default if stride is None else compact(strides)}
  padding: {to: pad, value: compact(pads)}
ranks: [4]
dtypes: [float32, float64]
requires:
  empty-batch:
    holds: shape[0] > 0
    words: the batch has elements
    message: empty array
    note: An empty batch is refused.
differences:
  long-kernel:
    kind: accepts
    when: invalid == 'kernel-length' and min(kernel_size[:2]) > 0 and not (is_sequence(stride) and len(stride) == 0)
    words: kernel_size has more than two entries
    note: The entries of ksize after the second are ignored.
  wide-padding:
    kind: accepts
    when: invalid == 'wide-padding' and all(outputs > 0)
    words: the padding is more than half the kernel
    note: Padding of more than half the kernel is accepted, so a window can hold nothing else.
  negative-padding:
    kind: accepts
    when: invalid == 'negative-padding' and all(outputs > 0) and all((pads >= 0) | (strides == -2 * pads))
    words: the padding is negative, and half as large as the stride
    note: Negative padding is accepted with a stride of twice its size, and gives a meaningless result.
  empty-plane:
    kind: accepts
    when: invalid == 'empty' and C > 0 and all(outputs > 0)
    words: the input has no rows or columns, and the kernel fits its padding
    note: An input without rows or columns is accepted, and its padding is pooled.
  fifth-axis:
    kind: accepts
    when: rank == 5 and all((shape[1:] == shape[:-1]) | (shape[1:] == 1) | (shape[:-1] == 1))
    words: the input has five axes, and its shape broadcasts against its first four
    note: An input of five axes is accepted if it happens to broadcast, and gives a meaningless result.
    imprecise: The kernel must also fit the third and fourth axes, which are not the ones that PyTorch pools.
