features:
  # CUDA's bilinear kernel is not started for an image that keeps its size.
  copied: mode == 'bilinear' and not antialias and outputs == sizes
requires:
  cuda-integers:
    devices: CUDA
    holds: floating or not smooth or copied
    message: not implemented for
    words: the input holds floats, the mode is a nearest one, or a bilinear call keeps the size
    note: CUDA does not interpolate integers, so it refuses uint8 images.
differences:
  cuda-unchanged-axis:
    devices: CUDA
    kind: values
    when: (has_nan or has_inf) and any(outputs == sizes) and (antialias or linear and not outputs == sizes)
    where: window_nans + window_infs > 0
    gives: nan
    words: in a linear mode or with {antialias}, an axis keeps its length, and a pixel beside the sample is NaN or infinite
    note: CUDA multiplies that pixel by a weight of 0 and returns NaN, where the CPU does not read it.
    imprecise: Often the CPU gives NaN too, or neither side reads that pixel.
  cuda-copied-integers:
    devices: CUDA
    kind: accepts
    when: copied and not floating and not invalid
    message: not implemented for
    words: the input holds integers, and a bilinear call keeps its size
    note: CUDA copies the input before it looks at the dtype, for which the CPU has no kernel.
