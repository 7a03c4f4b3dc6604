parameters:
  output_size: {value: compact(outputs), note: It must be an int.}
ranks: [3]
dtypes: [float16, float32]
requires:
  length-divisible:
    holds: L % outputs[0] == 0
    note: The input length must be a multiple of output_size.
