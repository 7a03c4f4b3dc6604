# The adaptive kernels find the edges of their windows in float32. An edge that moves changes both its windows.
features:
  low_edge: f32(f32(position * sizes) / outputs)
  high_edge: f32(f32((position + 1) * sizes) / outputs)
  # The last window then takes in the first element of the next row.
  overruns: f32(f32(outputs * sizes) / max(outputs, 1)) > sizes
  overrun_error: where(any(overruns & (position == outputs - 1)), inf, 0)
  at_overrun: any(overruns & ((position == 0) | (position == outputs - 1)))
  edge_moves: >-
    any((floor(low_edge) != position * sizes // outputs) | (ceil(low_edge) != ceil(position * sizes / outputs))
    | (floor(high_edge) != (position + 1) * sizes // outputs) | (ceil(high_edge) != ceil((position + 1) * sizes / outputs))
    | (overruns & (position == 0)))
