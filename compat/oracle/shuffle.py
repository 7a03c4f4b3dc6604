"""Operators that move elements between channels and pixels."""

import numpy as np

from compat.oracle.expected import Expected
from compat.oracle.selection import copied
from compat.oracle.windows import Windows


def pixel_shuffle(input: np.ndarray, upscale_factor: int) -> Expected:
    """output[c, h * r + i, w * r + j] is input[(c * r + i) * r + j, h, w]."""
    (channels, height, width), r = input.shape[-3:], upscale_factor
    places = np.arange(channels * height * width).reshape(channels // r**2, r, r, height, width)
    index = places.transpose(0, 3, 1, 4, 2).reshape(1, places.size, 1)
    return copied(Windows(input, 3, index, (channels // r**2, height * r, width * r)))
