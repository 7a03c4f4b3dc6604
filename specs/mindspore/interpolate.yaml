op: interpolate
mappings:
  - source: torch.nn.functional.interpolate
    target: mindspore.ops.interpolate
    include: _resize_passes_recompute.yaml
    parameters: {antialias: null}
  - source: torch.nn.Upsample
    target: mindspore.nn.Upsample
    include: _resize_passes_recompute.yaml
  - source: torch.nn.functional.upsample
    target: mindspore.ops.upsample
    include: _resize_adds_recompute.yaml
  - source: torch.nn.functional.interpolate
    target: mindspore.mint.nn.functional.interpolate
    inherit: false
    include: _resize_mint_modes.yaml
    parameters: {antialias: null}
  - source: torch.nn.Upsample
    target: mindspore.mint.nn.Upsample
    inherit: false
    include: _resize_mint_modes.yaml
  - source: torch.nn.functional.upsample
    target: mindspore.mint.nn.functional.upsample
    inherit: false
    include: _resize_mint_modes.yaml
include: [_resize.yaml, _resize_nearest.yaml, _resize_linear.yaml, _resize_modes.yaml]
examples:  # the generator seldom or never makes these
  - call: torch.nn.functional.interpolate(x, size=(1, 4200), mode='area')
    tensors: {x: {shape: [1, 1, 1, 4201]}}
  - call: torch.nn.Upsample(size=(1, 4200), mode='area')(x)
    tensors: {x: {shape: [1, 1, 1, 4201]}}
  - call: torch.nn.functional.upsample(x, size=(1, 4200), mode='area')
    tensors: {x: {shape: [1, 1, 1, 4201]}}
  - call: torch.nn.functional.interpolate(x, size=(1, 7462), mode='area')
    tensors: {x: {shape: [1, 1, 1, 9002]}}
  - call: torch.nn.Upsample(size=(1, 7462), mode='area')(x)
    tensors: {x: {shape: [1, 1, 1, 9002]}}
  - call: torch.nn.functional.upsample(x, size=(1, 7462), mode='area')
    tensors: {x: {shape: [1, 1, 1, 9002]}}
