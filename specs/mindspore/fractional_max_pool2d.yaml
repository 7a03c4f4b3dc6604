op: fractional_max_pool2d
mappings:
  - source: torch.nn.FractionalMaxPool2d
    target: mindspore.nn.FractionalMaxPool2d
    include: _fractional_max_pool.yaml
  - source: torch.nn.functional.fractional_max_pool2d
    target: mindspore.ops.fractional_max_pool2d
    include: _fractional_max_pool.yaml
requires:
  sample-count:
    holds: _random_samples_shape[0] == N
    words: _random_samples has one row for each item of the batch
    note: Spare rows of _random_samples are refused.
differences:
  nan-dropped:
    kind: [values, indices, ties]
    when: has_nan
    where: window_nans > 0
    as_if: {input: "where(isnan(input), -inf, input)"}
    words: a window holds NaN
    note: NaN is passed over, where PyTorch returns it.
  empty-batch:
    kind: crash
    when: N == 0
    message: SIGFPE
    words: the batch is empty
    note: An empty batch kills the process with a division by zero.
  no-gradient:
    kind: refuses
    phase: backward
    message: FractionalMaxPoolGradWithFixedKsize
    note: The backward pass has no CPU kernel for floats, so the layer cannot be trained.
  no-channels:
    kind: accepts
    when: invalid == 'empty' and batched and C == 0 and N > 0 and all(outputs + kernels - 1 <= sizes)
    words: the input has no channels
    note: An input without channels gives an empty result, where PyTorch refuses it.
  single-ratio:
    only: mindspore.ops.*
    kind: accepts
    when: invalid == 'ratio-length' and all(outputs + kernels - 1 <= sizes) and N > 0
    words: output_ratio is one number
    note: A single output_ratio stands for both axes, where PyTorch's function needs a pair.
