adds:
  mode: {value: mode}
  align_corners: {value: true, note: PyTorch's API fixes it; the default here is False.}
