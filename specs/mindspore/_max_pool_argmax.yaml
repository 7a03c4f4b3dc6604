# The kernel MaxPool3DWithArgmax, which takes every call that is not `basic`.
differences:
  negative-integers:
    kind: [values, indices]
    when: not basic and dtype in ('int8', 'int16', 'int32', 'int64')
    where: window_max < 0
    gives: 0
    words: a window of integers is all negative
    note: A window of negative integers gives 0, and the index of its first element.
  zero-index:
    kind: indices
    when: not basic and not floating
    where: window_max == 0 and window_first < 0
    words: the largest integer of a window is 0, and its first is negative
    note: If a window's largest integer is 0, the index names its first element.
  more-integers:
    kind: accepts
    when: >-
      not basic and not invalid and
      (dtype in ('uint16', 'uint32', 'uint64') or (dims == 1 and not floating and dtype != 'bool' and not return_indices))
    message: not implemented for
    words: the input is an integer type for which PyTorch has no kernel
    note: Integers are accepted that PyTorch refuses.
