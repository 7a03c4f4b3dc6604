include: [_resize_kernels.yaml, _no_bfloat16.yaml]
features:
  upsample_kernel: mode in ('nearest', 'trilinear')
