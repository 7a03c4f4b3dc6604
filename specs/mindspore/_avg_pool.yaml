# `plain` calls go to the kernel AvgPool, the others to AvgPool3D.
include: [_window.yaml, _avg_kernel.yaml, _sum_overflow.yaml, _ceil_window.yaml]
features:
  in_3d: dims == 3 or not plain
  takes_no_planes: not in_3d
dtypes: [float16, float32, float64]
requires:
  empty-batch:
    holds: N > 0 or not in_3d
    words: the batch is not empty
    note: An empty batch is refused.
  negative-divisor:
    only: '*[23]d'
    holds: divisor_override is None or divisor_override >= 0
    words: divisor_override is not negative
    note: A negative divisor_override is refused.
differences:
  divisor-gradient:
    only: '*[23]d'
    kind: gradient
    when: divisor_override is not None and not count_include_pad
    where: window_padded
    as_if: {gradient_factor: prod(kernels) / window_size}
    words: divisor_override is given, count_include_pad is false and a window reaches past the input
    note: With divisor_override, the gradient of a window at the border is too large, by the kernel's size over the number of its elements.
  float64-backward:
    kind: refuses
    phase: backward
    when: dtype == 'float64' and in_3d
    words: the input is float64
    note: The backward pass refuses float64.
  float16:
    only: '*3d'
    kind: accepts
    when: dtype == 'float16' and not invalid
    words: the input is float16
    note: float16 is accepted, for which PyTorch has no CPU kernel.
  small-input:
    only: '*3d'
    kind: accepts
    when: any(sizes < kernels) and not invalid
    words: the input is smaller than the kernel, and padding or ceil_mode makes up for it
    note: An input smaller than the kernel is accepted, which PyTorch refuses in three dimensions only.
