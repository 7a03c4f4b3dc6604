include: _export.yaml
features:
  short_kernel: is_sequence(kernel_size) and len(kernel_size) == 1 and dims > 1
  short_padding: is_sequence(padding) and len(padding) == 1 and dims > 1
  short_stride: dims > 1 and is_sequence(stride) and len(stride) == 1
  stride_given: stride is not None and not (is_sequence(stride) and len(stride) == 0)
  mixed_stride: stride_given and short_stride != short_kernel
requires:
  no-ceil-mode:
    holds: not ceil_mode
    words: ceil_mode is off
    message: "export: "
    note: ceil_mode is refused at export, even where it changes nothing.
  one-entry-tuple:
    holds: not mixed_lengths
    only: ["*2d", "*3d"]
    words: the kernel size, stride and dilation have one entry for each axis
    message: "load: "
    note: A tuple of one entry is not repeated for each axis, and is refused at load. Write a plain number.
  unbatched:
    holds: batched or short_kernel or (strides[0] == 1 and dilations[0] == 1)
    words: the input has a batch axis
    message: "load: "
    note: Without a batch axis, tract takes the first pooled axis for the channels, and refuses to stride it at load.
differences:
  unbatched-crash:
    kind: crash
    only: "*1d"
    when: not batched and strides[0] == 1 and dilations[0] == 1
    words: the input has no batch axis and the stride is 1
    note: Without a batch axis no axis is left to pool, and tract aborts the process.
  unbatched-axis:
    kind: [shape, values, indices, ties]
    only: ["*2d", "*3d"]
    when: not batched and not short_kernel and (kernels[0] > 1 or (indexed and sizes[0] > 1))
    words: the input has no batch axis and the first stride is 1
    note: Without a batch axis, the first pooled axis is taken for the channels and left unpooled, without a warning.
  last-axis-only:
    kind: [shape, values, indices, ties]
    only: ["*2d", "*3d"]
    when: short_kernel and (kernels[0] > 1 or (any(sizes[:-1] > 1) and (strides[0] > 1 or (indexed and not batched))))
    words: kernel_size is a tuple of one entry
    note: A kernel size such as (2,) pools the last axis only, without a warning. Write a plain number.
  one-entry-padding:
    kind: crash
    only: ["*2d", "*3d"]
    when: short_padding and not short_kernel
    words: padding is a tuple of one entry
    note: Padding such as (1,) makes tract abort the process. Write a plain number.
