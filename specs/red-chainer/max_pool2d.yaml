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
requires:
  no-dilation:
    holds: all(dilations == 1)
    words: dilation is 1
    message: unknown keyword
    note: There is no dilation.
