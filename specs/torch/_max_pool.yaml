include: _sliding.yaml
oracle: max_pool
domain:
  return_indices:
    usual: default, True
    picks_kernel: true
unsafe: any(dilations > sizes) and any(pads > 0)
faults:
  torch-padding-only-index:
    kind: indices
    when: any(dilations > 1)
    where: window_size == 0
    words: dilation leaves a window with nothing but padding
    note: PyTorch returns an index that lies outside the window, and can lie outside the input.
  torch-padding-only-gradient:
    kind: [gradient, crash]
    phase: backward
    when: any(dilations > sizes) and any(pads > 0) and some(window_size == 0)
    words: dilation leaves a window with nothing but padding
    note: PyTorch sends that window's gradient to another element, or writes outside its buffer and aborts.
