differences:
  sum-overflow:
    kind: values
    when: averaged and floating
    where: window_magnitude > dtype_limit and not isfinite(got)
    words: a window's values add up to more than the dtype holds
    note: A window is added up in the input's dtype, so a float16 sum past 65,504 gives inf although the mean is small.
    imprecise: Terms of both signs can cancel, and in float32 PyTorch overflows too.
