features:
  takes_factor: mode == 'area' or (rank == 5 if mode == 'nearest' else mode == 'trilinear')
parameters:
  scale_factor: {value: default if scale_factor is None else float(scale_factor), note: It must be a float.}
