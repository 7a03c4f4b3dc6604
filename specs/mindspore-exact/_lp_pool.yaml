include: mindspore/_graph_powers.yaml
shares:
  torch-singular-gradient: dtype == 'float32' and only_zeros_singular
differences:
  infinite-norm-integers:
    source_versions: '<2.13'
    kind: [dtype, refuses]
    when: isinf(norm_type) and not floating
    words: norm_type is inf or -inf and the input holds integers
    note: Integers keep their type or are refused, as in PyTorch 2.13. Earlier versions return float32 ones.
  infinite-norm-wraparound:
    source_versions: '<2.13'
    only: '*[23]d'
    kind: values
    when: isinf(norm_type) and not floating
    where: window_min == 0 if dtype == 'uint8' else window_min <= -128
    beside: torch-infinite-norm
    # It is passed over, unless the window holds nothing else.
    as_if: {input: "where(abs(input) < 0, 0, input)"}
    within: where(got == (window_smallest if dtype == 'uint8' else window_min), inf, 0)
    words: norm_type is infinite and a window holds the lowest integer of its type
    note: The lowest integer wraps around when it is negated, as in PyTorch 2.13. Earlier versions return 1.
    imprecise: The lowest integer often does not decide the result.
