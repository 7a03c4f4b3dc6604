"""The worker's side of the protocol (docs/protocol.md), for frameworks that live in Python.

The process that imports the framework never runs an operator. It forks a child for each request, so
that every batch starts from the same clean state, a crash costs no new import, and leaks cannot pile up.
"""

import base64
import gc
import importlib
import inspect
import io
import json
import os
import resource
import runpy
import signal
import sys
import traceback
import warnings
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Any, TextIO

import numpy as np

END_OF_INPUT = 75
DEVICE_LOST = 76


class Framework:
    """What a worker says about its framework. Tensors arrive as NumPy arrays and a dtype name."""

    namespaces: tuple[str, ...] = ()  # only APIs directly in these modules can be called
    forks = True  # false where the device's runtime does not survive a fork

    def environment(self) -> dict[str, str]:
        """The keys `framework`, `version`, `device` and `mode`."""
        raise NotImplementedError

    def tensor(self, array: np.ndarray, dtype: str) -> Any:
        raise NotImplementedError

    def array(self, tensor: Any) -> tuple[np.ndarray, str]:
        raise NotImplementedError

    def held_tensor(self, record: dict[str, Any]) -> Any:
        return self.tensor(decode_tensor(record), record["dtype"])

    def forward(self, function: Callable[..., Any], tensors: list[Any]) -> Any:
        return function(*tensors)

    def backward(self, function: Callable[..., Any], tensors: list[Any], wanted: list[int], up: Any) -> Any:
        """Gradients of the first output, under the upstream gradient `up`, for the `wanted` positions."""
        raise NotImplementedError

    def lacks_kernel(self, error: Exception) -> bool:
        return False

    def is_usable(self) -> bool:
        """Asked after an error. A failed assertion in a CUDA kernel makes every later call fail too."""
        return True

    def message(self, error: Exception) -> str:
        return f"{type(error).__name__}: {error}"

    def resolve(self, api: str) -> Any:
        module, _, name = api.rpartition(".")
        if module not in self.namespaces or name.startswith("_"):
            raise AttributeError(f"{api} is not a public name of {', '.join(self.namespaces)}")
        return getattr(importlib.import_module(module), name)

    def signatures(self, api: Any) -> dict[str, Any]:
        if not inspect.isclass(api):
            return {"init": None, "call": parameters_of(api)}
        method = getattr(api, "construct", None) or getattr(api, "forward", None)
        return {"init": parameters_of(api.__init__)[1:], "call": parameters_of(method)[1:]}

    def function(self, call: dict[str, Any]) -> Callable[..., Any]:
        """The call as a function of its tensors, in the order of `call["tensors"]`."""

        def function(*tensors: Any) -> Any:
            return self.apply(call, dict(zip(call["tensors"], tensors, strict=True)))

        return function

    def apply(self, call: dict[str, Any], tensors: dict[str, Any]) -> Any:
        result = self.resolve(call["api"])
        for arguments in (call.get("init"), call["call"]):
            if arguments is not None:
                args, kwargs = self.arguments(arguments, tensors)
                result = result(*args, **kwargs)
        return result

    def arguments(self, arguments: dict[str, Any], tensors: dict[str, Any]) -> tuple[list[Any], Any]:
        kwargs = {name: self.value(value, tensors) for name, value in arguments["kwargs"].items()}
        return [self.value(value, tensors) for value in arguments["args"]], kwargs

    def value(self, value: Any, tensors: dict[str, Any]) -> Any:
        if isinstance(value, list):
            return tuple(self.value(item, tensors) for item in value)
        if not isinstance(value, dict):
            return value
        if "list" in value:
            return [self.value(item, tensors) for item in value["list"]]
        if "float" in value:
            return float(value["float"])
        return tensors[value["tensor"]] if "tensor" in value else self.apply(value["call"], tensors)


def encode_value(value: Any) -> Any:
    if isinstance(value, tuple):
        return [encode_value(item) for item in value]
    if isinstance(value, list):
        return {"list": [encode_value(item) for item in value]}
    return value if value is None or isinstance(value, bool | int | float | str) else repr(value)


def parameters_of(function: Any) -> list[dict[str, Any]]:
    return [
        {"name": each.name}
        | ({} if each.default is each.empty else {"default": encode_value(each.default)})
        | ({"keyword_only": True} if each.kind is each.KEYWORD_ONLY else {})
        for each in inspect.signature(function).parameters.values()
        if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    ]


def decode_tensor(record: dict[str, Any]) -> np.ndarray:
    """NumPy has no bfloat16, so it is widened to float32, of which it is the upper half."""
    data = base64.b64decode(record["data"])
    if record["dtype"] == "bfloat16":
        flat = (np.frombuffer(data, np.uint16).astype(np.uint32) << 16).view(np.float32)
    else:
        flat = np.frombuffer(data, record["dtype"]).copy()
    return flat.reshape(record["shape"])


def encode_tensor(array: np.ndarray, dtype: str) -> dict[str, Any]:
    stored = (array.ravel().view(np.uint32) >> 16).astype(np.uint16) if dtype == "bfloat16" else array
    return {"dtype": dtype, "shape": list(array.shape), "data": base64.b64encode(stored.tobytes()).decode()}


class Server:
    def __init__(self, framework: Framework, out: TextIO) -> None:
        self.framework, self.out = framework, out

    def send(self, record: dict[str, Any]) -> None:
        self.out.write(json.dumps(record) + "\n")
        self.out.flush()

    def answer_one_request(self) -> int:
        line = sys.stdin.buffer.readline()
        if not line:
            return END_OF_INPUT
        request = json.loads(line)
        if request["do"] == "describe":
            # Only a child that is thrown away afterwards can give a script a clean start.
            facts = {"signatures": self.describe(request["apis"]), "scripts": self.framework.forks}
            self.send(self.framework.environment() | facts)
        elif request["do"] == "script":
            signal.alarm(request["timeout"])
            self.send(self.run_script(request["path"]))
        else:
            for call in request["calls"]:
                signal.alarm(request["timeout"])  # its default action ends the process, even in a kernel
                self.run(call, request["upstream"])
            signal.alarm(0)
        return 0

    def describe(self, apis: list[str]) -> dict[str, Any]:
        found = {}
        for api in apis:
            try:
                found[api] = self.framework.signatures(self.framework.resolve(api))
            except (AttributeError, ImportError):
                continue
        return found

    def run(self, call: dict[str, Any], upstream: list[float]) -> None:
        framework = self.framework

        def tensors() -> list[Any]:
            return [framework.held_tensor(record) for record in call["tensors"].values()]

        outputs = self.attempt(lambda: framework.forward(framework.function(call), tensors()))
        if outputs is None or not call["gradients"]:
            return

        def backward() -> Any:
            up = np.resize(np.array(upstream, np.float32), outputs[0]["shape"])
            wanted = [list(call["tensors"]).index(name) for name in call["gradients"]]
            up = framework.tensor(up, outputs[0]["dtype"])
            return framework.backward(framework.function(call), tensors(), wanted, up)

        self.attempt(backward)

    def run_script(self, path: str) -> dict[str, Any]:
        with redirect_stdout(io.StringIO()) as printed:
            try:
                runpy.run_path(path, run_name="__main__")
            except Exception as error:
                return {"printed": printed.getvalue(), "error": self.framework.message(error)[:2000]}
        return {"printed": printed.getvalue()}

    def attempt(self, step: Callable[[], Any]) -> list[dict[str, Any]] | None:
        try:
            result = step()
            results = result if isinstance(result, tuple | list) else [result]
            outputs = [encode_tensor(*self.framework.array(each)) for each in results]
        except Exception as error:
            if not self.framework.is_usable():
                os._exit(DEVICE_LOST)
            message = self.framework.message(error)[:2000]
            self.send({"error": message, "unavailable": self.framework.lacks_kernel(error)})
            return None
        self.send({"outputs": outputs})
        return outputs

    def answer_in_child(self) -> int:
        if (child := os.fork()) == 0:
            status = 1
            try:
                status = self.answer_one_request()
            except Exception:
                traceback.print_exc()
            finally:
                os._exit(status)
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def serve(start: Callable[[str, str], Framework]) -> None:
    """Answer requests until standard input ends. `start(device, mode)` imports the framework."""
    out = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(2, 1)  # whatever the framework prints must stay out of the protocol
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    warnings.simplefilter("ignore")
    os.environ["OMP_NUM_THREADS"] = "1"  # idle threads spin, and a pool of them does not survive a fork
    framework = start(os.environ["OPPARITY_DEVICE"], os.environ["OPPARITY_MODE"])
    gc.freeze()  # a collection in a child would otherwise copy every page of the imported framework
    server = Server(framework, out)
    answer = server.answer_in_child if framework.forks else server.answer_one_request
    while (status := answer()) != END_OF_INPUT:
        out.write("\n")  # ends a line that a dying child left unfinished
        if status == 0:
            server.send({"done": True})
        elif status == -signal.SIGALRM:
            server.send({"died": "timeout"})
        elif status == DEVICE_LOST:
            server.send({"died": "an error that leaves the device unusable"})
        else:
            server.send({"died": signal.Signals(-status).name if status < 0 else f"exit status {status}"})
    os._exit(0)  # the frameworks take seconds to tear themselves down
