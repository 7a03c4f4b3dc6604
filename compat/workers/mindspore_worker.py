"""Runs calls on MindSpore, eagerly or compiled as a graph."""

import os
import re
from collections.abc import Callable
from typing import Any

import numpy as np
from serving import Framework, serve

NO_KERNEL = re.compile(r"Not found op \S+ on device|The kernel \S+ unregistered|Unsupported op \[\S+\] on")


class MindSpore(Framework):
    namespaces = ("mindspore.nn", "mindspore.ops", "mindspore.mint.nn", "mindspore.mint.nn.functional")

    def __init__(self, device: str, mode: str) -> None:
        os.environ.setdefault("GLOG_v", "4")
        if int(np.__version__.split(".")[0]) >= 2:
            raise SystemExit(f"MindSpore fails at run time on NumPy {np.__version__}; it needs numpy<2.")
        import mindspore

        self.ms, self.mode = mindspore, mode
        self.device = {"cpu": "CPU", "gpu": "GPU", "ascend": "Ascend"}.get(device.lower(), device)
        self.forks = self.device == "CPU"
        mindspore.set_device(self.device)
        if mode == "graph":
            mindspore.set_context(mode=mindspore.GRAPH_MODE)
        if self.forks:
            mindspore.device_context.cpu.op_tuning.threads_num(1)
        # Without this, a failing call returns normally and the next call raises its error.
        mindspore.runtime.launch_blocking()

    def environment(self) -> dict[str, str]:
        version = self.ms.__version__
        return {"framework": "MindSpore", "version": version, "device": self.device, "mode": self.mode}

    def tensor(self, array: np.ndarray, dtype: str) -> Any:
        if dtype == "bfloat16":
            return self.ms.Tensor(array, self.ms.bfloat16)
        return self.ms.Tensor(array.astype(dtype, copy=False))

    def array(self, tensor: Any) -> tuple[np.ndarray, str]:
        if tensor.dtype == self.ms.bfloat16:
            return tensor.asnumpy().astype(np.float32), "bfloat16"
        array = tensor.asnumpy()
        return array, array.dtype.name

    def function(self, call: dict[str, Any]) -> Callable[..., Any]:
        if self.mode != "graph":
            return super().function(call)
        from mindspore_graph import compiled

        return compiled(self, call)

    def backward(self, function: Callable[..., Any], tensors: list[Any], wanted: list[int], up: Any) -> Any:
        if self.mode == "graph":
            from mindspore_graph import First

            first: Any = First(function)
        else:

            def first(*inputs: Any) -> Any:
                result = function(*inputs)
                return result[0] if isinstance(result, tuple | list) else result

        gradients = self.ms.ops.GradOperation(get_all=True, sens_param=True)(first)(*tensors, up)
        return [gradients[position] for position in wanted]

    def lacks_kernel(self, error: Exception) -> bool:
        return bool(NO_KERNEL.search(str(error)))

    def message(self, error: Exception) -> str:
        # The counters and the C++ stack differ from run to run.
        text = re.split(r"\n+-{10,}\n- (?:C\+\+ Call Stack|The Traceback|Framework Unexpected)", str(error))[
            0
        ]
        text = re.sub(r"-op\d+|-{10,}|0x[0-9a-f]{8,}", "", text)
        return f"{type(error).__name__}: {' '.join(text.split())}"


if __name__ == "__main__":
    serve(MindSpore)
