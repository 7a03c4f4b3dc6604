parameters:
  scale_factor: {value: default if scale_factor is None else float(scale_factor), note: It must be a float.}
