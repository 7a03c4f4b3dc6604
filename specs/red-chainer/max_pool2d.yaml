op: max_pool2d
mappings:
  - source: torch.nn.MaxPool2d
    target: MaxPooling2D.max_pooling_2d
    parameters: &no-indices {return_indices: null}
  - source: torch.nn.functional.max_pool2d
    target: MaxPooling2D.max_pooling_2d
    parameters: *no-indices
  - source: torch.nn.MaxPool2d
    target: max_pool_with_indices
    note: &helper A few lines, printed with each script, that turn the indexes of a MaxPooling2D into PyTorch's.
  - source: torch.nn.functional.max_pool2d
    target: max_pool_with_indices
    note: *helper
include: _window.yaml
parameters:
  ceil_mode:
    to: cover_all
    note: The default is true, so false must be passed.
  dilation:
    value: default if all(dilations == 1) else dilation
    note: There is no such parameter.
features:
  takes_padding: window_max == -inf and any(position * strides < pads)
requires:
  no-dilation:
    holds: all(dilations == 1)
    words: dilation is 1
    message: unknown keyword
    note: There is no dilation.
differences:
  extra-window:
    kind: shape
    when: ceil_mode and any(dropped == 1)
    words: ceil_mode is on and the last window would start past the input
    note: cover_all keeps a last window that ceil_mode drops, so the result has an extra row or column of -inf.
  nan-skipped:
    kind: [values, indices, ties, gradient]
    where: window_nans > 0 and prod(kernels) > 1
    gives: where((window_nans == window_size) & (window_padded == 0), nan, window_max)
    as_if: &kernel {input: "where(isnan(input), -inf, input)", gradient_factor: not takes_padding}
    # Among NaN, -inf and padding, the choice depends on their order.
    within: where(window_max == -inf, inf, 0)
    gradient_within: inf if some(window_max == -inf and window_nans > 0) else 0
    words: a window holds NaN
    note: NaN is skipped, and the largest of the other values takes its place, its index and its gradient.
  padding-chosen:
    kind: [indices, gradient]
    where: takes_padding and window_nans == 0
    as_if: *kernel
    within: inf
    words: a window starts in the padding and holds only -inf
    note: In a window of only -inf, a cell of the padding is chosen, so the gradient is lost.
