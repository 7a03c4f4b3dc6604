# yaml-language-server: $schema=../schema/mappings.json
mappings:
  - {source: torch.nn.functional.interpolate, target: torch.nn.functional.interpolate}
  - {source: torch.nn.Upsample, target: torch.nn.Upsample}
  - {source: torch.nn.functional.upsample, target: torch.nn.functional.upsample}
include: [_nearest.yaml, _smooth.yaml, _mean.yaml, _empty_integers.yaml]
features:
  averages: mode == 'area'
  returns_early: averages and empty_volume
  filter_lengths: 2 * ceil(f32(max(steps, 1)) * (2 if mode == 'bicubic' else 1)) + 1
  # What the smallest block of threads needs for its weights and sums. It has 48 KiB.
  shared_bytes: (33 * filter_lengths[0] + 32 * filter_lengths[1]) * (8 if dtype == 'float64' else 2 if half else 4)
requires:
  cuda-no-lanczos:
    devices: CUDA
    source_versions: '>=2.12'
    only: '*.interpolate'
    holds: mode != 'lanczos'
    words: mode is not 'lanczos'
    note: PyTorch registers no CUDA kernel for Lanczos resizing. This was not run on a GPU.
  cuda-no-inter-area:
    devices: CUDA
    source_versions: '>=2.16'
    holds: mode != 'inter-area'
    words: mode is not 'inter-area'
    note: PyTorch registers no CUDA kernel for mode 'inter-area'. This was not run on a GPU.
  cuda-antialias-factor:
    devices: CUDA
    only: '*.interpolate'
    holds: not antialias or shared_bytes <= 48 * 1024
    message: shared memory
    words: the factors by which {antialias} shrinks the two axes add up to less than about 185, or 92 in bicubic mode
    note: The antialiasing filter must fit CUDA's shared memory, which holds half as many taps in float64.
  cuda-antialias-empty:
    devices: CUDA
    only: '*.interpolate'
    holds: not (antialias and empty and floating)
    message: CUDA error
    words: a call with {antialias} has a batch that is not empty
    note: With antialias, CUDA raises an error for an empty batch.
differences:
  cuda-factor-ignored:
    devices: CUDA
    kind: [values, gradient]
    when: uneven and outputs == sizes and (mode == 'bicubic' or antialias or linear and has_inf)
    as_if: {steps: ones}
    words: a fractional {scale_factor} leaves every axis as long as it was
    note: CUDA then copies the input, or with antialias only the gradient, where the CPU applies scale_factor.
    imprecise: On an axis of one pixel, or of equal pixels, the factor has no effect.
  cuda-long-axis:
    devices: CUDA
    kind: [values, gradient]
    when: (mode == 'bicubic' or antialias) and dtype == 'float32' and max(sizes) > 128
    as_if: {steps: steps}
    words: in bicubic mode or with {antialias}, a float32 axis has hundreds of pixels
    note: The two sides round a coordinate apart, so results differ by 1e-4 or so. Both are as right as float32 allows.
    imprecise: Most coordinates round alike.
  cuda-half-antialias:
    devices: CUDA
    only: '*.interpolate'
    kind: accepts
    when: antialias and half and mode != 'lanczos' and not (invalid or empty) and shared_bytes <= 48 * 1024
    message: not implemented for
    words: with {antialias}, the input is float16 or bfloat16
    note: CUDA antialiases in float16 and bfloat16, for which the CPU has no kernel.
  cuda-half-antialias-gradient:
    devices: CUDA
    only: '*.interpolate'
    kind: accepts
    phase: backward
    when: antialias and half and outputs == sizes
    message: not implemented for
    words: with {antialias}, a float16 or bfloat16 input keeps its size
    note: CUDA has a backward pass for this. The CPU copies such an input, and then has no kernel for its gradient.
  cuda-filter-overflow:
    devices: CUDA
    kind: values
    when: (mode == 'bicubic' or antialias) and most_magnitude > dtype_limit / 2
    where: window_magnitude > dtype_limit / 2
    non_finite: true
    words: in bicubic mode or with {antialias}, the pixels of one sample add up to more than the dtype holds
    note: CUDA adds in another order, so other partial sums overflow than on the CPU.
    imprecise: The order decides whether a partial sum overflows.
