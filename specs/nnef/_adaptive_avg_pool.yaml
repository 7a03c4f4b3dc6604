include: [_adaptive.yaml, _mean.yaml, _global_mean.yaml]
features:
  averaged: true
requires:
  empty-input:
    holds: 0 not in sizes
    words: the pooled axes have elements
    message: "export: "
    note: A pooled axis of length 0 is refused at export.
