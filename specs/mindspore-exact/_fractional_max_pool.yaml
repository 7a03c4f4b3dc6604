include: mindspore/_graph_maximum.yaml
differences:
  empty-kernel: &empty_kernel
    source_versions: '<2.14'
    only: ['*2d', '*.fractional_*']
    kind: refuses
    when: any(kernels == 0)
    message: kernel_size must be at least 1
    words: "{kernel_size} is 0"
    note: A kernel_size of 0 is refused. PyTorch returns -inf for it.
  empty-kernel-layer:
    <<: *empty_kernel
    source_versions: '<2.9'
    only: '*.FractionalMaxPool3d'
