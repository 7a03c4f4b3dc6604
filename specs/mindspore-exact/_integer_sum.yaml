differences:
  int64-precision:
    kind: values
    when: dtype == 'int64'
    where: window_magnitude >= 2 ** 53
    words: an int64 window adds up to more than 2 ** 53
    note: MindSpore adds and divides int64 in float64, so a sum above 2 ** 53 loses its last digits.
