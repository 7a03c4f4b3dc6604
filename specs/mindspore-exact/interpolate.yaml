op: interpolate
include: _nearest.yaml
mappings:
  - source: torch.nn.functional.interpolate
    target: compat.exact.interpolate
    examples:
      - call: "torch.nn.functional.interpolate(x, 0, mode='area')"
        tensors: {x: {shape: [1, 1, 1]}}
      - call: "torch.nn.functional.interpolate(x, 1, mode='bilinear', antialias=True)"
        tensors: {x: {shape: [1, 1, 2, 2], dtype: float16}}
      - call: "torch.nn.functional.interpolate(x, 2, mode='bilinear', antialias=True)"
        tensors: {x: {shape: [1, 1, 2, 2], dtype: float16}}
      - call: "torch.nn.functional.interpolate(x, scale_factor=1.4, mode='bilinear', antialias=True)"
        tensors: {x: {shape: [1, 1, 3, 2]}}
      - call: "torch.nn.functional.interpolate(x, scale_factor=2.3, mode='bicubic')"
        tensors: {x: {shape: [1, 2, 1, 2287]}}
      - call: "torch.nn.functional.interpolate(x, 4136, mode='nearest-exact')"
        tensors: {x: {shape: [1, 1, 2249], dtype: float64}}
      - call: "torch.nn.functional.interpolate(x, (3, 1), mode='bicubic')"
        tensors: &overshooting  # up to 4 channels, PyTorch can take a kernel without the fault
          x:
            shape: [1, 5, 2, 4]
            dtype: uint8
            values: [0, 255, 255, 0, 0, 0, 0, 0, 0, 255, 255, 0, 0, 0, 0, 0, 0, 255, 255, 0,
                     0, 0, 0, 0, 0, 255, 255, 0, 0, 0, 0, 0, 0, 255, 255, 0, 0, 0, 0, 0]
      - call: "torch.nn.functional.interpolate(x, (7, 1), mode='bicubic', antialias=True, align_corners=True)"
        tensors: {x: {shape: [1, 1, 3, 1], values: [1, 2, .inf]}}
  - source: torch.nn.Upsample
    target: compat.exact.Upsample
    examples:
      - call: "torch.nn.Upsample(0, mode='area')(x)"
        tensors: {x: {shape: [1, 1, 1]}}
      - call: "torch.nn.Upsample(scale_factor=2.3, mode='bicubic')(x)"
        tensors: {x: {shape: [1, 2, 1, 2287]}}
      - call: "torch.nn.Upsample(4215)(x)"
        tensors: {x: {shape: [1, 1, 4339], dtype: float64}}
      - call: "torch.nn.Upsample((3, 1), mode='bicubic')(x)"
        tensors: *overshooting
  - source: torch.nn.functional.upsample
    target: compat.exact.upsample
    examples:
      - call: "torch.nn.functional.upsample(x, 0, mode='area')"
        tensors: {x: {shape: [1, 1, 1]}}
      - call: "torch.nn.functional.upsample(x, scale_factor=2.3, mode='bicubic')"
        tensors: {x: {shape: [1, 2, 1, 2287]}}
      - call: "torch.nn.functional.upsample(x, 4215)"
        tensors: {x: {shape: [1, 1, 4339], dtype: float64}}
      - call: "torch.nn.functional.upsample(x, (3, 1), mode='bicubic')"
        tensors: *overshooting
differences:
  bicubic-long-gradient:
    kind: gradient
    when: mode == 'bicubic' and not antialias and dtype == 'float32' and not corners and max(sizes) > 128
    where: any(abs(stepwise_centre - fused_centre) > 1e-5)
    within: 2 ** -18 * sum(sizes) * prod(ceil(outputs / max(sizes - 1, 1)))
    words: in bicubic mode without {align_corners}, a coordinate lies just below 256, 512 or a higher power of two
    note: >-
      The gradient belongs to the output. PyTorch rounds a coordinate once in the forward pass and twice in the
      backward pass, so single gradients differ by 1e-4 or so.
    imprecise: The difference is mostly within the rounding error of the sum.
  linear-long-input:
    source_versions: '<2.10,!=2.7.* or >=2.15'
    kind: [values, gradient]
    when: linear and not antialias and dtype == 'float32' and not corners and max(sizes) > 128 and not rounds_once
    where: any(abs(stepwise_centre - fused_centre) > 1e-5)
    within: 2 ** -21 * sum(centre + 1) * min(window_max - window_min, 2 * window_largest)
    gradient_within: 2 ** -19 * sum(sizes) * prod(ceil(outputs / max(sizes - 1, 1))) * (mode == 'trilinear')
    words: in a linear mode without {align_corners}, a coordinate lies just below 256, 512 or a higher power of two
    note: A coordinate is rounded once where this PyTorch rounds twice, so single rows or columns differ by 1e-4 or so.
  lanczos:
    source_versions: '<2.12'
    only: "*.interpolate"
    kind: accepts
    when: mode == 'lanczos' and not invalid
    words: mode is 'lanczos'
    note: Lanczos resizing is computed, although PyTorch has it only from 2.12.
  inter-area:
    source_versions: '<2.16'
    kind: accepts
    when: invalid == 'needs-2.16' and (floating or dtype == 'uint8' or outputs == sizes)
    words: mode is 'inter-area'
    note: Mode 'inter-area' is computed, although PyTorch has it only from 2.16.
  inter-area-gradient:
    source_versions: '>=2.16'
    kind: accepts
    phase: backward
    when: mode == 'inter-area'
    message: not implemented
    words: mode is 'inter-area'
    note: Mode 'inter-area' has a gradient, which PyTorch lacks.
  inter-area-half-precision:
    source_versions: '>=2.16'
    kind: accepts
    when: mode == 'inter-area' and half and not invalid and any(outputs != sizes)
    message: not implemented for
    words: mode is 'inter-area' and the input is float16 or bfloat16
    note: Mode 'inter-area' is computed in float16 or bfloat16, although PyTorch has no kernel for it.
  clipped-single-column:
    source_versions: '<2.16'
    kind: values
    when: dtype == 'uint8' and mode in ('bicubic', 'lanczos') and outputs[1] == 1 < outputs[0] != H and W > 1
    as_if: {clips_rows: 'True'}
    words: a uint8 image is resized to one column in bicubic or Lanczos mode
    note: Each row gets its own value, where PyTorch repeats the first. It is clipped after each axis, as in PyTorch.
    imprecise: The rows can be equal, and PyTorch's vectorised kernel for up to 4 channels does not repeat them.
  non-finite-single-column:
    source_versions: '<2.16'
    kind: values
    only: "*.interpolate"
    when: antialias and outputs[1] == 1 < outputs[0] != H and (has_nan or has_inf or most_magnitude > dtype_limit / 2)
    where: window_nans + window_infs > 0 or window_magnitude > dtype_limit / 2
    non_finite: true
    words: with {antialias}, an image with huge values, infinities or NaN is resized to one column
    note: >-
      Each row gets its own value, where PyTorch repeats the first. An overflow, or an infinity at a weight of 0,
      spoils it as in PyTorch's wider outputs.
    imprecise: Often the first row is spoilt too.
  no-channels:
    source_versions: '<2.16'
    kind: accepts
    when: mode == 'area' and rank == 5 and C == 0 and floating and not invalid and any(outputs != 1)
    words: in area mode, a 5-D input has no channels
    note: A batch without channels gives an empty result, as in PyTorch from 2.16.
  empty-gradient:
    kind: accepts
    phase: backward
    when: mode == 'area' and (0 in outputs or (C == 0 and any(outputs != 1)))
    words: mode is 'area' and the result has no channels or a size of 0
    note: An empty result has a gradient of zeros, where PyTorch's backward pass raises an error.
  half-precision:
    kind: accepts
    only: "*.interpolate"
    when: half and antialias and not invalid and any(outputs != sizes)
    message: not implemented for
    devices: CPU
    words: the input is float16 or bfloat16 and {antialias} is set
    note: Antialiasing in float16 or bfloat16 is computed, although PyTorch has no CPU kernel for it.
  half-precision-gradient:
    kind: accepts
    phase: backward
    only: "*.interpolate"
    when: half and antialias
    message: not implemented for
    devices: CPU
    words: the input is float16 or bfloat16, {antialias} is set and nothing is resized
    note: Antialiasing in float16 or bfloat16 has a gradient, although PyTorch has no CPU kernel for it.
  unchanged-axis-gradient:
    kind: gradient
    only: "*.interpolate"
    when: antialias and by_factor and any((outputs == sizes) & (factors != 1) & (sizes > 1))
    as_if: {steps: "where(outputs == sizes, 1, steps)"}
    words: with {antialias}, a fractional {scale_factor} leaves an axis as long as it was
    note: >-
      The gradient belongs to the output. PyTorch leaves such an axis alone in the forward pass,
      but filters it in the backward pass.
