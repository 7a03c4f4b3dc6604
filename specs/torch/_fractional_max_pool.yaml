# The random samples are always passed, so that both sides place the same windows.
# sample_axes says which of a plane's samples belongs to each axis.
include: _pooling.yaml
oracle: fractional_max_pool
features:
  kernels: per_axis(kernel_size, dims)
  ratios: per_axis(output_ratio, dims)
  outputs: per_axis(output_size, dims) if output_size is not None else int(sizes * ratios)
faults:
  torch-half-precision-start:
    kind: accepts
    when: half
    message: INTERNAL ASSERT
    words: in float16 or bfloat16, an axis has hundreds of windows
    note: PyTorch rounds the start of a window past the end of the input, and fails an internal assertion.
refuses:
  no-output: output_size is None and output_ratio is None
  both-outputs: is_class and output_size is not None and output_ratio is not None
  ratio: is_class and output_ratio is not None and not 0 < ratios < 1
  ratio-length: dims == 2 and not is_class and output_size is None and not is_sequence(output_ratio)
  kernel-length: is_sequence(kernel_size) and len(kernel_size) != dims
  kernel: any(kernels < 1)
  empty: 0 in shape[-dims - 1:]
  negative-output: any(outputs < 0)
  small-input: any(outputs + kernels - 1 > sizes - spare)
  samples: _random_samples_dtype != dtype or _random_samples_shape[0] < N or not _random_samples_shape[1:] == (C, dims)
domain:
  kernel_size:
    usual: randint(2, 3), randint(ones, 3)
    odd: 1, list(randint(ones, 3)), randint(4, 6)
    invalid: 0, (*ones, 1)
  output_size:
    usual: randint(2, 4), randint(ones, 5), default
    odd: 1, list(randint(ones, 4)), None, pick(0, 7, 7), (*ones[1:], pick(randint(10, 120), randint(300, 1500)))
    invalid: (-1,)
  output_ratio:
    usual: (default if output_size is not None else per_axis(pick(0.5, 0.25, 0.7), dims),)
    odd: >-
      default if output_size is not None else pick(0.5, 0.3, 0.6),
      None if output_size is not None else round(uniform(ones * 20, 80)) / 100,
      default if output_size is not None else list(0.5 * ones)
    invalid: 0.5 * ones, default, 1.0 * ones
  lengths:
    usual: per_axis(output_size, dims) + kernels + randint(0 * ones, 5), 2 * kernels + randint(ones, 6)
    odd: >-
      per_axis(output_size, dims) + kernels - 1, per_axis(output_size, dims) + kernels,
      per_axis(output_size, dims) * kernels + 1, max(typical_lengths, 14)
    invalid: ones, (*ones[1:] * 8, 0)
    last_resort: 6 * ones
  shape:
    usual: ((*leading, *max(lengths, 0)),)
  samples:
    usual: ('uniform',)
    odd: ('constant', 0), ('constant', 0.5), ('constant', 0.99)
  samples_shape:
    usual: ((N, C, dims),)
    odd: (N, C, dims), (N, C, dims), (N + 1, C, dims)
    invalid: ((N, C + 1, dims),)
    last_resort: (1, 1, dims)
tensors:
  _random_samples: {shape: samples_shape, dtype: dtype, fill: samples}
