op: grid_sample
mappings:
  - source: torch.nn.functional.grid_sample
    target: mindspore.ops.grid_sample
  - source: torch.nn.functional.grid_sample
    target: mindspore.mint.nn.functional.grid_sample
