op: lp_pool3d
include: _lp_pool.yaml
mappings:
  - source: torch.nn.LPPool3d
    target: compat.exact.LPPool3d
  - source: torch.nn.functional.lp_pool3d
    target: compat.exact.lp_pool3d
differences:
  half-precision:
    kind: accepts
    when: half and not invalid and all(kernels <= sizes) and isfinite(norm_type)
    message: not implemented for
    devices: CPU
    words: the input is float16 or bfloat16
    note: Input in float16 or bfloat16 is computed, although PyTorch has no CPU kernel for it.
