include: _pooling.yaml
features:
  asked: per_axis(output_size, dims)
  outputs: where(is_none(asked), sizes, asked)
  many_windows: any(where(is_none(asked), 0, asked) > 4000)
  divisible: sizes % outputs == 0
refuses:
  output-length: is_sequence(output_size) and len(output_size) != dims
  output-none: output_size is None or (dims == 1 and any(is_none(asked)))
  negative-output: any(outputs < 0)
  empty: 0 in sizes
domain:
  output_size:
    usual: 1, randint(2, 4), randint(ones, 5)
    odd: >-
      list(randint(ones, 4)), where(randint(0 * ones, 1), None, randint(ones, 4)), 7, ones,
      pick(0, where(randint(0 * ones, 1), 0, 2)), (*ones[1:], pick(randint(10, 120), randint(10, 120), randint(4100, 6000)))
    invalid: -1, (*ones, 1), None
  lengths:
    usual: max(asked, 1) * randint(ones, 3), randint(ones, 9)
    odd: ones, max(asked, 1), max(asked - 1, 1), asked + 1, typical_lengths, (*randint(ones[1:], 3), randint(50, 3000))
    invalid: ((*ones[1:], 0),)
  shape:
    # Thousands of windows in many planes are more than the oracle works out.
    usual: ((*(min(leading, 2) if many_windows else leading), *max(lengths, 0)),)
    last_resort: (*leading, *max(lengths, 0))
