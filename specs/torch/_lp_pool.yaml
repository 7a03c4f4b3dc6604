include: _sliding.yaml
oracle: lp_pool
constants: {padding: 0, dilation: 1}
refuses:
  norm: norm_type == 0
  kernel-spelling: >-
    is_sequence(kernel_size) and (isfinite(norm_type) if dims == 1 else len(kernel_size) != dims)
domain:
  norm_type:
    usual: 2, pick(1, 2.0, 3, 4)
    odd: pick(1.0, 1.5, 2.5), 0.5, pick(-1, -2.0), pick(inf, inf, -inf)
    invalid: (0,)
tensors:
  input:
    shape: shape
    dtype: dtype
    # Sums meet the ends of the dtype's range only if it is the powers that lie near them.
    fill: "('roots', fill, norm_type) if fill in ('huge', 'tiny', 'extremes') and pick(False, True) else fill"
features:
  # The highest power of the input that the forward or the backward pass holds in the input's dtype.
  steepest: max(abs(norm_type), abs(norm_type - 1))
  power_limit: dtype_limit if floating or is_int(norm_type) else 3.4028234663852886e38
  out_of_range: >-
    max(window_largest, 1 / window_smallest) ** steepest * prod(kernels) > min(power_limit, 1 / smallest_normal)
  sum_rounding: >-
    2 ** -7 if dtype == 'bfloat16' else 2 ** -10 if half else (1 + window_size) * 2 ** (-24 if dtype == 'float32' else -53)
  root_slope: abs(window_sum) ** (1 / norm_type - 1)
  # The backward pass multiplies it by the upstream gradient, the kernel's size and the share that overhangs.
  steep_root: window_sum != 0 and 2 * root_slope * prod(kernels) ** 2 / window_size >= min(abs(norm_type), 1) * dtype_limit
  extreme: >-
    some(max(abs(float(input)), where(input == 0, 1, 1 / abs(float(input)))) ** steepest > min(power_limit, 1 / smallest_normal))
  # The slope is singular at 0 alone, which a ReLU makes an ordinary input.
  only_zeros_singular: not (has_nan or has_inf or extreme or (norm_type % 1 != 0 and some(input < 0)))
faults:
  torch-integer-mean:
    kind: values
    when: dtype in ('int64', 'bool') and is_int(norm_type)
    where: window_sum % prod(kernels) != 0 or window_padded
    words: the input is int64 or bool, and norm_type is an int
    note: PyTorch rounds the mean of the powers to an integer.
  torch-integer-negation:
    kind: values
    when: not floating and isinf(norm_type)
    where: window_min == 0 if dtype == 'uint8' else window_min <= -128
    words: norm_type is infinite and a window holds the lowest integer of its type
    note: PyTorch negates the integers in their own type, where the lowest wraps around.
  torch-integer-rounding:
    kind: values
    when: not floating and isfinite(norm_type)
    where: window_largest > 2 ** 24 and not out_of_range
    words: a window holds integers beyond 2**24
    note: PyTorch rounds them to float32 first, which shows where their powers cancel.
  torch-power-range:
    kind: [values, gradient]
    when: isfinite(norm_type)
    where: out_of_range
    words: a power of a value is too large or too small for the dtype
    note: PyTorch keeps the powers in the input's dtype, so they overflow or vanish although the norm does not.
  torch-cancelled-powers:
    kind: [values, gradient]
    when: floating and norm_type % 2 == 1 and abs(norm_type) != 1
    where: abs(window_sum) < magnitude * sum_rounding and not out_of_range
    words: norm_type is odd, and the powers of a window cancel up to their rounding
    note: Rounding then decides the sign of PyTorch's sum, and the root of a negative one is NaN.
  torch-root-slope-range:
    kind: gradient
    when: floating and isfinite(norm_type)
    where: 0 < abs(window_sum) < inf and (root_slope <= smallest_normal or steep_root)
    words: the slope of the root is too large or too small for the dtype
    note: PyTorch keeps the slope of the root in the input's dtype, so the gradient loses digits or overflows.
  torch-root-of-minus-infinity:
    kind: values
    when: half and has_inf and norm_type == 0.5
    where: window_min == -inf
    words: norm_type is 0.5 and a float16 or bfloat16 window holds -inf
    note: PyTorch takes the root of -inf as inf in half precision, and as NaN otherwise.
  torch-inverse-root-of-minus-infinity:
    kind: [values, gradient]
    when: has_inf and norm_type == -0.5
    where: window_min == -inf
    non_finite: true
    words: norm_type is -0.5 and a window holds -inf
    note: PyTorch takes the root of -inf first, which gives NaN where the power is 0.
  torch-singular-gradient:
    kind: gradient
    when: >-
      isfinite(norm_type) and
      (has_nan or has_inf or extreme or (norm_type < 1 and some(input == 0)) or (norm_type % 1 != 0 and some(input < 0)))
    words: the input holds a value at which the power has no finite slope
    note: PyTorch multiplies that slope by 0, so NaN appears even at elements that no window reads.
  torch-infinite-norm:
    versions: '<2.13'
    kind: [values, gradient, accepts]
    when: isinf(norm_type)
    words: norm_type is inf or -inf
    note: Before 2.13, PyTorch raises to the infinite power, so every output is 1 and every gradient NaN.
