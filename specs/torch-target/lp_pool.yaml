# yaml-language-server: $schema=../schema/mappings.json
mappings:
  - {source: torch.nn.LPPool1d, target: torch.nn.LPPool1d}
  - {source: torch.nn.functional.lp_pool1d, target: torch.nn.functional.lp_pool1d, include: _empty_integers.yaml}
  - {source: torch.nn.LPPool2d, target: torch.nn.LPPool2d}
  - {source: torch.nn.functional.lp_pool2d, target: torch.nn.functional.lp_pool2d, include: _empty_integers.yaml}
  - {source: torch.nn.LPPool3d, target: torch.nn.LPPool3d}
  - {source: torch.nn.functional.lp_pool3d, target: torch.nn.functional.lp_pool3d}
include: _half_volume.yaml
features:
  returns_early: empty and is_int(norm_type)
  # CUDA takes the power -2 as 1 / (x * x) in float16, where the square of 256 is infinite.
  square_overflows: dtype == 'float16' and some(isfinite(input) and abs(input) >= 256)
# The layers turn norm_type, and so the input, into floats.
requires:
  cuda-integers:
    devices: CUDA
    only: '*.lp_pool*'
    holds: floating or not is_int(norm_type) or (empty and dims < 3)
    message: not implemented for
    words: the input or norm_type is of floats or, in 1-D and 2-D, the input is empty
    note: CUDA has no kernel that averages integers.
# In 3-D, the CPU has no 16-bit result to differ from.
differences:
  cuda-inverse-square:
    devices: CUDA
    only: '*[12]d'
    kind: values
    when: norm_type == -2 and square_overflows
    where: window_largest >= 256
    as_if: {input: 'where(abs(input) >= 256, inf, input)'}
    words: norm_type is -2, and a float16 value is 256 or more
    note: CUDA squares that value in float16, where it overflows, and so leaves it out of the norm.
    imprecise: Beside small values, a large one hardly counts.
  cuda-inverse-square-gradient:
    devices: CUDA
    only: '*[12]d'
    kind: gradient
    when: norm_type == -2 and square_overflows
    where: window_largest >= 256
    within: 2 * prod(kernels)
    non_finite: true
    words: norm_type is -2, and a float16 value is 256 or more
    note: The gradient follows the norm that leaves such a value out.
    imprecise: Beside small values, a large one hardly counts.
  cuda-inverse-square-slope:
    devices: CUDA
    only: '*[12]d'
    kind: gradient
    when: dtype == 'float16' and norm_type == -1
    where: window_largest >= 256 or abs(window_sum) >= 255
    gives: 0
    non_finite: true
    words: norm_type is -1, and a float16 value or the sum of a window's inverses is 256 or more
    note: CUDA squares that number in float16, where it overflows, so the gradient is 0 or NaN.
    imprecise: Often the CPU's gradient vanishes too.
  cuda-half-inverse-root:
    devices: CUDA
    only: '*[12]d'
    kind: values
    when: half and has_inf and norm_type == -0.5
    where: window_min == -inf
    gives: nan
    words: norm_type is -0.5 and a float16 or bfloat16 window holds -inf
    note: CUDA takes the root of -inf first, which gives NaN. The CPU does that only in float32 and float64.
    imprecise: A NaN or a negative number in the window gives NaN on both sides.
  cuda-half-root-gradient:
    devices: CUDA
    only: '*[12]d'
    kind: gradient
    when: half and abs(norm_type) == 0.5 and some(input == -inf or 1 / float(input) == -inf)
    non_finite: true
    words: norm_type is 0.5 or -0.5, and a float16 or bfloat16 input holds -inf or -0
    note: CUDA's slope of the root is then NaN or the other infinity, even at an element that no window reads.
    imprecise: Often the CPU's gradient is NaN too.
