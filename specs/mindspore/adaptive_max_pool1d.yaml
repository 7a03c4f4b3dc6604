op: adaptive_max_pool1d
mappings:
  - source: torch.nn.AdaptiveMaxPool1d
    target: mindspore.nn.AdaptiveMaxPool1d
  - source: torch.nn.functional.adaptive_max_pool1d
    target: mindspore.ops.adaptive_max_pool1d
  - source: torch.nn.AdaptiveMaxPool1d
    target: mindspore.mint.nn.AdaptiveMaxPool1d
    inherit: false
    include: _mint.yaml
  - source: torch.nn.functional.adaptive_max_pool1d
    target: mindspore.mint.nn.functional.adaptive_max_pool1d
    inherit: false
    include: _mint.yaml
include: _adaptive_1d.yaml
parameters:
  return_indices: null
differences:
  minus-infinity:
    kind: values
    where: window_max == -inf
    note: A window of -inf gives the lowest finite float.
