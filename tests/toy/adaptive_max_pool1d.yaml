mappings:
  - source: torch.nn.functional.adaptive_max_pool1d
    target: toy.adaptive_max_pool1d
parameters:
  return_indices: null
dtypes: [float32, float64]
