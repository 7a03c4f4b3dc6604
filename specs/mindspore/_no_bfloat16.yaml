requires:
  bfloat16:
    holds: dtype != 'bfloat16'
    words: the input is not bfloat16
    note: bfloat16 is refused.
