include: mindspore/_graph_maximum.yaml
differences:
  empty-kernel:
    only: ['*2d', '*.fractional_*']
    kind: refuses
    when: any(kernels == 0)
    message: kernel_size must be at least 1
    words: "{kernel_size} is 0"
    note: A kernel_size of 0 is refused. PyTorch returns -inf for it.
