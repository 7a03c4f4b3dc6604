include: [_first_nan_stays.yaml, _nonempty_output.yaml]
parameters:
  output_size: {value: tuple(output_size)}
