"""Prints how far a compiled network of replacements is from its eager run, in its output and gradient.

MindSpore can fail to compile a function that both a `bprop` and other code call, which no single call shows.
"""

import mindspore as ms
import numpy as np
from mindspore import nn, ops

from compat import exact


class Network(nn.Cell):
    def __init__(self):
        super().__init__()
        self.pool = exact.LPPool2d(3, 2, ceil_mode=True)

    def construct(self, x, grid):
        x = exact.interpolate(x, (97, 131), mode="bilinear")
        x = exact.interpolate(ops.tile(x, (1, 2, 1, 1)), (40, 50), mode="nearest-exact")
        x = self.pool(self.pool(x))
        x = exact.avg_pool2d(x, 3, 2, ceil_mode=True, divisor_override=5)
        return exact.grid_sample(x, grid, "bicubic", align_corners=False)


def run(mode):
    ms.set_context(mode=mode)
    rng = np.random.default_rng(0)
    x, grid = (ms.Tensor(rng.random(shape, np.float32)) for shape in [(1, 2, 120, 300), (1, 3, 4, 2)])
    return [each.asnumpy() for each in ms.value_and_grad(Network())(x, grid)]


for eager, compiled in zip(run(ms.PYNATIVE_MODE), run(ms.GRAPH_MODE), strict=True):
    print(np.abs(compiled - eager).max() / np.abs(eager).max())
