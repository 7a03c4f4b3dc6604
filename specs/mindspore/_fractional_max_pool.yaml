parameters:
  kernel_size: {value: compact(kernels)}
  output_size: {value: default if output_size is None else compact(outputs)}
  output_ratio: {value: default if output_ratio is None or output_size is not None else compact(ratios)}
