include: _resize_kernels.yaml
features:
  upsample_kernel: mode in ('nearest', 'trilinear')
