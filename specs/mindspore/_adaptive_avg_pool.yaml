include: _window_edges.yaml
parameters:
  output_size: {value: tuple(output_size)}
requires:
  empty-input:
    holds: not empty
    words: the input is not empty
    note: An input without elements, such as an empty batch, is refused.
  rank:
    holds: rank in (dims + 1, dims + 2)
    words: the input has a channel axis and at most one batch axis
    note: Other ranks are refused, even for an output size of 1, which PyTorch takes as a mean.
differences:
  long-input:
    kind: [values, gradient]
    when: any(sizes * outputs > 2 ** 24)
    where: edge_moves
    as_if: {edge_dtype: "'float32'"}
    within: overrun_error
    words: an axis's input and output lengths multiply to more than 2**24
    note: The windows are found in float32, so on an axis of thousands a few gain or lose an element.
  long-input-overrun:
    kind: [gradient, crash]
    phase: backward
    when: any(overruns)
    where: at_overrun
    within: 2 * prod(ceil(outputs / sizes) + 1)
    words: float32 rounds the end of the last window past the end of an axis of thousands
    note: The backward pass then writes into the next row or outside its buffer, and can kill the process.
  sum-overflow:
    kind: values
    when: all(outputs == 1) and most_magnitude > sum_limit and dtype == 'float64'
    where: window_magnitude > sum_limit and not isfinite(got)
    words: the output size is 1, and the float64 values add up to more than the dtype holds
    note: The sum overflows in another order than PyTorch's, so the two disagree on inf and NaN.
    imprecise: Whether a sum overflows depends on the order of its terms.
