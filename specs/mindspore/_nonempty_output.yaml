requires:
  empty-output:
    holds: all(asked != 0)
    words: no output size is 0
    note: An output size of 0 is refused.
