"""Prints, as JSON, whether each layer gives the result of a plain call on a view, and when it is used again.

Generated cases cannot show this: each has contiguous tensors and a new layer.
"""

import json
from functools import partial

import mindspore as ms
import numpy as np

from compat import exact

LAYERS = [
    partial(exact.MaxPool2d, 3, 2, 1),
    partial(exact.AvgPool2d, 3, 2, ceil_mode=True, divisor_override=5),
    partial(exact.LPPool2d, 3, 2, ceil_mode=True),
    partial(exact.AdaptiveMaxPool2d, (3, 4)),
    partial(exact.AdaptiveAvgPool2d, (None, 4)),
    partial(exact.Upsample, scale_factor=1.5, mode="nearest-exact"),
    partial(exact.Upsample, scale_factor=2, mode="bilinear"),
    partial(exact.Upsample, scale_factor=0.7, mode="bicubic"),
]
ARRAY = np.random.default_rng(0).random((2, 3, 7, 9), np.float32)


def views():
    made = {
        "channels last": ms.Tensor(ARRAY.transpose(0, 2, 3, 1).copy()).permute(0, 3, 1, 2),
        "offset": ms.Tensor(np.concatenate([-ARRAY, ARRAY]))[2:],
        "step": ms.Tensor(np.stack([-ARRAY, ARRAY], -1).reshape(2, 3, 7, 18))[..., 1::2],
    }
    assert all(not view.is_contiguous() or view.storage_offset() for view in made.values())
    return made


def results(layer, x):
    return [each.asnumpy() for each in ms.value_and_grad(layer)(x)]


def agreements(make):
    trials = {name: results(make(), view) for name, view in views().items()}
    for name, earlier in {"after another size": ARRAY[..., 2:].copy(), "after NaN": ARRAY * np.nan}.items():
        layer = make()
        results(layer, ms.Tensor(earlier))
        trials[name] = results(layer, ms.Tensor(ARRAY))
    plain = results(make(), ms.Tensor(ARRAY))
    return {f"{make()}, {name}": all(map(np.array_equal, got, plain)) for name, got in trials.items()}


print(json.dumps({name: agrees for make in LAYERS for name, agrees in agreements(make).items()}))
