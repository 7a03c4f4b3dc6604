include: _sliding.yaml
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
