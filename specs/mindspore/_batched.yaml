requires:
  unbatched:
    holds: rank != dims + 1
    words: the input has a batch axis
    note: Input without a batch axis is refused.
