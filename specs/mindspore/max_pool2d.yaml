op: max_pool2d
mappings:
  - source: torch.nn.MaxPool2d
    target: mindspore.nn.MaxPool2d
    include: _max_pool_class.yaml
  - source: torch.nn.functional.max_pool2d
    target: mindspore.ops.max_pool2d
    include: _max_pool_function.yaml
    features:
      lowest: >-
        -dtype_limit if floating else -2 ** 7 if dtype == 'int8' else -2 ** 15 if dtype == 'int16'
        else -2 ** 31 if dtype == 'int32' else -2 ** 63 if dtype == 'int64' else 0
      nan_as_lowest: max(where(isnan(input), -inf, input), lowest)
      keeps_gradient: window_max > lowest or plane % C == 0
    differences:
      lowest-integer:
        kind: values
        when: not floating
        where: window_max <= lowest
        within: 1
        words: a window holds only the lowest integer, which is 0 for unsigned types
        note: The lowest integer comes back as one more, so a black uint8 image becomes all 1.
        imprecise: Conditions see int64 in float64, which takes the next 512 integers for the lowest too.
      lowest-index:
        kind: [indices, ties]
        when: has_nan or has_inf or -largest <= lowest + 1 or any(dilations > 1)
        where: window_max <= lowest + 1 and (window_nans == 0 or plane % C > 0)
        words: no value of a window is above the lowest of its dtype, or 1 for unsigned types
        note: A window of only the lowest values, or NaN, gets an index outside its plane.
        imprecise: In the first channel both ways of counting agree.
      lowest-gradient:
        kind: gradient
        when: has_inf or -largest <= lowest
        where: window_max <= lowest and window_nans == 0 and window_size > 0 and (plane % C > 0 or window_first < window_max)
        as_if: &kernel {input: nan_as_lowest, gradient_factor: keeps_gradient}
        words: no value of a window is above the lowest finite float
        note: A window of only the lowest values loses its gradient, except in the first channel.
      minus-infinity:
        kind: values
        when: floating and (has_inf or any(dilations > 1))
        where: window_max == -inf and window_nans == 0
        gives: -dtype_limit
        words: a window holds only -inf, or only padding
        note: A window of only -inf gives the lowest finite float.
      nan-dropped:
        kind: [values, indices, ties, gradient]
        when: has_nan
        where: window_nans > 0
        as_if: *kernel
        words: a window holds NaN
        note: NaN is passed over, where PyTorch returns it.
      empty-gradient:
        kind: refuses
        phase: backward
        when: N == 0
        words: the batch is empty
        note: The backward pass fails on an empty batch.
      more-integers:
        kind: accepts
        when: dtype in ('uint16', 'uint32', 'uint64') and not invalid
        words: the input is uint16, uint32 or uint64
        note: Integers are accepted that PyTorch refuses.
  - source: torch.nn.MaxPool2d
    target: mindspore.mint.nn.MaxPool2d
    include: _mint.yaml
  - source: torch.nn.functional.max_pool2d
    target: mindspore.mint.nn.functional.max_pool2d
    include: _mint.yaml
