include: [_first_nan_stays.yaml, _graph_maximum.yaml, _nonempty_output.yaml, _window_edges.yaml]
parameters:
  output_size: {value: tuple(output_size)}
differences:
  long-input:
    only: '*2d'
    kind: [values, indices, ties, gradient]
    when: any(sizes * outputs > 2 ** 24)
    where: edge_moves
    as_if: {edge_dtype: "'float32' if dims == 2 else None", leading_nan_only: true}
    within: overrun_error
    gradient_within: inf if any(overruns) else 0
    words: an axis's input and output lengths multiply to more than 2**24
    note: The windows are found in float32, so on an axis of thousands a few gain or lose an element.
    imprecise: The moved window often has the same maximum.
