include: [_sliding.yaml, _mean.yaml]
requires:
  padding-counts:
    holds: count_include_pad
    words: count_include_pad is on
    message: "export: "
    note: count_include_pad=False is refused at export, even without padding.
  no-divisor:
    holds: divisor_override is None
    only: ["*2d", "*3d"]
    words: there is no divisor_override
    message: "export: "
    note: divisor_override is refused at export.
features:
  indexed: false
  mixed_lengths: mixed_stride
  averaged: true
differences:
  large-integers:
    kind: values
    when: dtype == 'int64'
    where: window_magnitude > 2 ** 23
    # Near 2**63 either side can wrap around.
    within: where(window_magnitude < 2 ** 62, 1 + (window_size + 4) * 2 ** -24 * magnitude, inf)
    words: a window of int64 values adds up to more than 8 million
    note: int64 values are averaged in float32, so large ones lose digits.
    imprecise: Some large means are exact in float32.
