include: [_first_nan_stays.yaml, _nonempty_output.yaml, _no_bfloat16.yaml]
parameters:
  output_size: {value: tuple(output_size)}
