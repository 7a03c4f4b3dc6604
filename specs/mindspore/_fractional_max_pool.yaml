include: _graph_maximum.yaml
parameters:
  kernel_size: {value: compact(kernels)}
  output_size: {value: default if output_size is None else compact(outputs)}
  output_ratio: {value: default if output_ratio is None or (output_size is not None and not is_class) else compact(ratios)}
dtypes: [float16, float32, float64]
requires:
  empty-output:
    holds: all(outputs != 0)
    words: no output size is 0
    note: An output size of 0 is refused.
  zero-kernel:
    source_versions: '<2.14'
    only: [mindspore.ops.*, mindspore.*2d]
    holds: all(kernels != 0)
    words: kernel_size is not 0
    note: A kernel of 0 is refused, where PyTorch returns -inf.
  ratio-below-one:
    only: mindspore.ops.*2d
    holds: output_size is not None or all(ratios < 1)
    words: output_ratio is below 1
    note: A ratio of 1 is refused.
differences:
  zero-kernel-layer:
    source_versions: '<2.9'
    only: mindspore.nn.*3d
    kind: refuses
    when: any(kernels == 0)
    message: ksize
    words: kernel_size is 0
    note: A kernel of 0 is refused, where PyTorch returns -inf.
  size-and-ratio:
    only: mindspore.nn.*
    kind: accepts
    when: >-
      invalid == 'both-outputs' and all(outputs > 0) and all(outputs + kernels - 1 <= sizes - spare)
      and (not empty or (dims == 2 and C == 0 and N > 0))
    words: both output_size and output_ratio are given
    note: With both output_size and output_ratio the size wins, where PyTorch's class refuses the call.
