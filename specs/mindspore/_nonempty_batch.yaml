requires:
  empty-batch:
    holds: N > 0
    words: the batch is not empty
    note: An empty batch is refused.
