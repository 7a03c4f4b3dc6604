# With ceil_mode, AvgPool3D rounds a negative number of steps toward zero, which leaves one window.
include: _no_window.yaml
features:
  rounds_to_one: ceil_mode & (1 - 2 * strides < room) & (room <= -strides) & (sizes + pads > 0)
  stretched: rounds_to_one
