# Both operators become plain pooling with a kernel of L // output_size.
include: _nonempty_output.yaml
parameters:
  output_size: {value: compact(asked), note: It must be an int.}
ranks: [3]
dtypes: [float16, float32]
requires:
  length-divisible:
    holds: L > 0 and L % max(outputs[0], 1) == 0
    words: the input length is a multiple of {output_size}
    note: The input length must be a multiple of output_size.
