"""Runs calls on PyTorch."""

import ast
import inspect
from collections.abc import Callable
from typing import Any

import numpy as np
from serving import Framework, parameters_of, serve


class Torch(Framework):
    namespaces = ("torch.nn", "torch.nn.functional")

    def __init__(self, device: str, mode: str) -> None:
        import torch

        torch.set_num_threads(1)
        self.torch, self.device, self.mode = torch, device.lower(), mode
        self.forks = self.device.partition(":")[0] in ("cpu", "cuda")  # CUDA starts only in each child
        # The first backward pass imports this, which each child would otherwise pay for.
        import torch.fx.experimental.symbolic_shapes

    def environment(self) -> dict[str, str]:
        self.torch.zeros(1, device=self.device)  # a missing device must stop the start
        version = self.torch.__version__.split("+")[0]
        return {"framework": "PyTorch", "version": version, "device": self.device.upper(), "mode": self.mode}

    def tensor(self, array: np.ndarray, dtype: str) -> Any:
        return self.torch.from_numpy(array).to(self.device, getattr(self.torch, dtype))

    def array(self, tensor: Any) -> tuple[np.ndarray, str]:
        dtype = str(tensor.dtype).removeprefix("torch.")
        return (tensor.float() if dtype == "bfloat16" else tensor).detach().cpu().numpy(), dtype

    def backward(self, function: Callable[..., Any], tensors: list[Any], wanted: list[int], up: Any) -> Any:
        inputs = [tensors[position].requires_grad_() for position in wanted]
        result = function(*tensors)
        return self.torch.autograd.grad(result[0] if isinstance(result, tuple) else result, inputs, up)

    def is_usable(self) -> bool:
        try:
            self.torch.zeros(1, device=self.device).item()
        except RuntimeError:
            return False
        return True

    def signatures(self, api: Any) -> dict[str, Any]:
        if inspect.isbuiltin(api):
            return {"init": None, "call": documented_parameters(api)}
        # A function with return_indices dispatches on it, and shows only *args and **kwargs.
        full = getattr(self.torch.nn.functional, f"{api.__name__}_with_indices", None)
        return {"init": None, "call": parameters_of(full)} if full else super().signatures(api)


def documented_parameters(builtin: Any) -> list[dict[str, Any]]:
    """A function written in C++ has its signature only in the first line of its docstring."""
    header = ast.parse(builtin.__doc__.strip().splitlines()[0].split("->")[0], mode="eval").body
    assert isinstance(header, ast.Call)
    required: list[dict[str, Any]] = [{"name": ast.unparse(argument)} for argument in header.args]
    return required + [
        {"name": each.arg, "default": ast.literal_eval(each.value)} for each in header.keywords
    ]


if __name__ == "__main__":
    serve(Torch)
