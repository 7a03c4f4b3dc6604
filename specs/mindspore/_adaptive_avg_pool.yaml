parameters:
  output_size: {value: compact(asked)}
