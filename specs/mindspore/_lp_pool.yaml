# Both sides compute (k * avg_pool(x ** p)) ** (1 / p).
include: [_nonempty_batch.yaml, _ceil_window.yaml, _graph_powers.yaml]
dtypes: [float16, float32, float64, int8, int16, int32, int64, uint8, bool]
features:
  passes_kernel: not is_sequence(kernel_size) or (len(kernel_size) == dims and (dims > 1 or isinf(norm_type)))
  stretched: rounds_to_one & (norm_type != 0) & passes_kernel
  takes_no_planes: false
  # How the kernel departs from the definition. The rules for graph mode build on these too.
  kernel_input: where(input == -inf and norm_type == 0.5, inf, input)
  counts_as_zero: >-
    ((isnan(window_sum) or abs(window_sum) < prod(kernels) * smallest_normal) and got == (0 if norm_type > 0 else inf))
    or (1.01 * magnitude > (dtype_limit if half else 3.4e38) and (got == 0 or got == inf))
    or (norm_type == -1 and window_smallest < smallest_normal and window_min < 0 < window_max and got == inf)
  root_error: abs(got) * 2 ** -22 * (window_size + 4) / min(abs(norm_type), 1) if dtype == 'float64' else 0
  subnormal_steps: 2 * prod(kernels) * (2 ** -24 if half else least_subnormal)
  # The upstream gradient can be as small as a quarter.
  flushed_root: dtype == 'float32' and N * C > 1 and root_slope < 4 * abs(norm_type) * smallest_normal
  share_error: >-
    flushed_root + where(0 < root_slope <= smallest_normal, subnormal_steps * max(abs(norm_type), 1) / root_slope, 0)
  input_slope: abs(float(input)) ** (norm_type - 1)
  # It can overflow, or be off by one subnormal step, times the largest finite slope of the root.
  slope_error: >-
    where(1.01 * input_slope * max(abs(norm_type), 1) > dtype_limit and not isfinite(got_gradient), inf,
    where(0 < input_slope < smallest_normal, subnormal_steps * dtype_limit, 0))
parameters:
  kernel_size:
    value: >-
      kernel_size[0] if is_sequence(kernel_size) and len(kernel_size) == dims == 1 and isinf(norm_type)
      else tuple(kernel_size)
  stride: {value: default if stride is None else compact(strides)}
shares:
  torch-singular-gradient: dtype == 'float32' and only_zeros_singular
differences:
  infinite-norm:
    source_versions: '>=2.13'
    kind: [values, gradient]
    when: isinf(norm_type)
    gives: 1
    gradient_gives: nan
    words: norm_type is inf or -inf
    note: With an infinite norm_type every output is 1 and every gradient NaN, where PyTorch pools the absolute values by max or min.
  infinite-norm-dtype:
    source_versions: '>=2.13'
    only: '*2d'
    kind: dtype
    when: isinf(norm_type) and not floating
    words: norm_type is inf or -inf and the input holds integers
    note: With an infinite norm_type the result is float32, where PyTorch keeps the integer type.
  nan-becomes-zero:
    kind: [values, gradient]
    when: isfinite(norm_type)
    where: isnan(window_sum)
    gives: 0 if norm_type > 0 else inf
    as_if: &kernel {input: kernel_input, zero_sums: counts_as_zero, gradient_error: share_error}
    gradient_within: slope_error if extreme else 0
    words: a window holds NaN, or a negative value under a fractional norm_type
    note: A window whose sum of powers is NaN counts as 0, where PyTorch returns NaN.
  float32-accuracy:
    kind: values
    when: dtype == 'float64' and isfinite(norm_type)
    where: 0 < magnitude < inf and not isnan(window_sum)
    within: magnitude / abs(window_sum) * 2 ** -22 * (window_size + 4) / min(abs(norm_type), 1) * abs(expected)
    words: the input is float64
    note: The result is float64, but only as accurate as float32.
    imprecise: Small whole numbers are exact in float32 too.
  float32-range:
    kind: values
    when: dtype in ('float64', 'int64') and isfinite(norm_type)
    where: max(window_largest, 1 / window_smallest) ** abs(norm_type) * prod(kernels) > 2.0 ** 126 and not 1e-30 < magnitude < 1e38
    as_if: *kernel
    within: >-
      where(got == 0 or isinf(got) or (isnan(got) and window_min < 0 and magnitude < 1)
      or abs(got ** norm_type - window_sum) <= prod(kernels) * 2 ** -148 + min(magnitude, 3.4e38) * 2 ** -20 * (window_size + 4),
      inf, 0)
    words: the powers of a float64 or int64 window lie outside the range of float32
    note: The powers are added in float32, so large ones give inf and small ones 0.
    imprecise: Powers that overflow float64 too give the same result on both sides.
  float64-backward:
    kind: refuses
    phase: backward
    when: dtype == 'float64'
    words: the input is float64
    note: The backward pass refuses float64.
  more-integers:
    kind: accepts
    when: >-
      not floating and not invalid and
      ((dims == 1 or dtype == 'bool') if isinf(norm_type) else is_int(norm_type) and (dtype != 'int64' or norm_type < 0))
    words: the input holds integers that PyTorch cannot raise to this power or pool
    note: Integers are turned into float32, where PyTorch refuses them.
  overflow-becomes-zero:
    kind: [values, gradient]
    when: norm_type % 2 == 1
    where: (out_of_range if floating else window_largest ** norm_type > 3.4e38) and window_min < 0 < window_max
    gives: 0 if norm_type > 0 else inf
    as_if: *kernel
    gradient_within: slope_error
    words: odd powers of both signs overflow in one window
    note: The sum inf - inf counts as 0, where PyTorch returns NaN.
    imprecise: Often the powers of only one sign overflow.
  cancelled-powers:
    kind: [values, gradient]
    when: dtype == 'float32' and norm_type % 2 == 1 and abs(norm_type) > 1
    where: >-
      abs(window_sum) < magnitude * sum_rounding < inf
      and (isnan(got) or abs(got) ** norm_type <= magnitude * sum_rounding * abs(norm_type))
    words: norm_type is odd, and the powers of a window cancel up to their rounding
    note: >-
      The powers are rounded otherwise, so even those of a and -a can leave a rest. The root of a negative rest is NaN,
      and that of a positive one has a huge gradient.
    imprecise: It depends on the last bit of each power.
  power-at-the-limit:
    kind: values
    when: dtype == 'float32' and norm_type % 2 == 1 and norm_type > 1
    where: abs(window_largest ** norm_type / dtype_limit - 1) < 2 ** -20 and window_min < 0 < window_max
    gives: inf
    words: odd powers of both signs are within a rounding of the largest float32
    note: A power can stay finite where PyTorch's overflows. Their sum then gives inf, where PyTorch returns NaN.
    imprecise: It depends on the last bit of the power.
  square-overflow:
    modes: pynative
    kind: values
    when: dtype == 'float32' and norm_type == -2
    where: >-
      dtype_limit < window_largest ** 2 and least_subnormal <= 2 * window_smallest ** -2 and window_smallest > 2 ** 52
      and abs(got / expected - 1) < 2 ** -20 + 2 * prod(kernels) * least_subnormal / window_sum
    words: norm_type is -2, and a window holds a value above 1.8e19
    note: Its power counts, although it is subnormal. PyTorch squares the value first, which overflows, and so leaves it out.
    imprecise: The other values of the window can outweigh it.
  reciprocal-slope:
    versions: '>=2.8'  # before, the slope is mostly worked out on a thread that takes it for 0
    modes: pynative
    kind: gradient
    beside: [torch-power-range, torch-root-slope-range]
    when: dtype == 'float32' and -inf < norm_type < 0
    where: >-
      (window_largest ** (norm_type - 1) < smallest_normal and least_subnormal <= 2 * window_smallest ** (norm_type - 1))
      or least_subnormal <= 2 * root_slope < 2 * smallest_normal
    as_if: *kernel
    within: slope_error
    words: norm_type is negative, and the slope of a power or of the root is subnormal, for -1 at values above 1e19 or below 1e-19
    note: That slope keeps few digits. PyTorch loses other ones, or squares the value first, which overflows, and so gives 0.
    imprecise: Often enough digits are left.
  root-of-minus-infinity:
    kind: [values, gradient]
    when: has_inf and norm_type == 0.5 and not half
    where: window_min == -inf
    gives: inf
    as_if: *kernel
    words: norm_type is 0.5 and a window holds -inf
    note: The root of -inf counts as inf, where PyTorch returns NaN.
  gradient-overflow:
    kind: gradient
    when: floating and isfinite(norm_type)
    # In a window that overhangs, the kernel's size is multiplied in twice before anything is divided.
    where: >-
      steep_root or (window_padded and window_sum != 0 and 2 * root_slope * prod(kernels) ** 2 >= abs(norm_type) * dtype_limit)
    non_finite: true
    words: the slope of the root is near the largest value of the dtype
    note: The gradient's factors are multiplied in another order than PyTorch's, so it can overflow to inf.
    imprecise: Often both sides overflow, or neither.
  gradient-underflow:
    kind: gradient
    when: dtype == 'float32' and isfinite(norm_type) and N * C > 1
    where: 0 < abs(window_sum) <= magnitude < dtype_limit and least_subnormal <= 2 * root_slope and flushed_root
    as_if: *kernel
    within: slope_error
    words: the input has several planes, and the slope of the root is near the smallest normal float32
    note: The backward pass flushes subnormal numbers to 0, so the window's share of the gradient is lost.
    imprecise: It depends on the upstream gradient, and only some of the planes are affected.
  gradient-cancels-to-zero:
    kind: gradient
    when: dtype == 'float32' and isfinite(norm_type) and N * C > 1 and any(strides < kernels)
    where: 4 <= root_slope / abs(norm_type) / smallest_normal < 2 ** 10
    gives: 0
    words: the input has several planes, windows overlap, and the slope of the root is below 1e-35
    note: The shares of two windows can cancel to a subnormal number, which the backward pass flushes to 0.
    imprecise: It depends on the upstream gradient.
  half-slope-range:
    kind: gradient
    when: half and isfinite(norm_type) and any(overhang > 0)
    where: 0 < abs(window_sum) <= magnitude < dtype_limit and root_slope <= smallest_normal and window_padded
    as_if: *kernel
    within: slope_error
    words: a float16 window overhangs the input, and the slope of its root is below 6e-5
    note: The slope of the root is kept in float16, as in PyTorch, but loses other digits.
    imprecise: Often both sides round it alike.
