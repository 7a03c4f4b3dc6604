# The including file says by `stretched` on which axes MindSpore makes a window that PyTorch does not,
# and by `takes_no_planes` whether the kernel runs on an input without channels.
differences:
  no-window:
    kind: accepts
    when: >-
      invalid in ('empty', 'small-input') and all((outputs >= 1) | stretched) and (N * C > 0 or takes_no_planes)
    words: the input has no channels, or is too short for a window
    note: An input with no channels, or too short for a window, gets a result where PyTorch refuses it.
