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
    when: invalid == 'kernel-length' and min(kernel_size[:2]) > 0
    words: kernel_size has more than two entries
    note: The entries of ksize after the second are ignored.
  wide-padding:
    kind: accepts
    when: invalid == 'wide-padding' and all(outputs > 0)
    words: the padding is more than half the kernel
    note: Padding of more than half the kernel is accepted, so a window can hold nothing else.
  negative-padding:
    kind: accepts
    when: invalid == 'negative-padding' and all(outputs > 0)
    words: the padding is negative
    note: Negative padding is accepted.
