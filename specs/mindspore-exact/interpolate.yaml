op: interpolate
mappings:
  - source: torch.nn.functional.interpolate
    target: compat.exact.interpolate
  - source: torch.nn.Upsample
    target: compat.exact.Upsample
  - source: torch.nn.functional.upsample
    target: compat.exact.upsample
differences:
  empty-gradient:
    kind: accepts
    phase: backward
    when: mode == 'area' and (0 in outputs or (C == 0 and any(outputs != 1)))
    words: mode is 'area' and the result has no channels or a size of 0
    note: An empty result has a gradient of zeros, where PyTorch's backward pass raises an error.
  half-precision:
    kind: accepts
    only: "*.interpolate"
    when: half and antialias and not invalid and not empty and any(outputs != sizes)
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
