ranks: [4]
dtypes: [float32, float16]
differences:
  float16-widened:
    kind: dtype
    when: dtype == 'float16'
    words: the input is float16
    note: The result of a float16 input is float32.
