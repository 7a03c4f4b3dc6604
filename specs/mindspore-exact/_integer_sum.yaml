differences:
  int64-precision:
    kind: values
    when: dtype == 'int64'
    where: window_magnitude >= 2 ** 53
    # Near 2**63 either side can wrap around.
    within: where(window_magnitude < 2 ** 62, 1 + (window_size + 4) * 2 ** -52 * magnitude, inf)
    words: an int64 window adds up to more than 2 ** 53
    note: MindSpore adds and divides int64 in float64, so a sum above 2 ** 53 loses its last digits.
