"""Records PyTorch's calls through a TorchFunctionMode. Replacing its functions would break TorchScript."""

from __future__ import annotations

import inspect
import json
import sys
import threading
from collections.abc import Iterable
from functools import partial
from types import CodeType, FrameType
from typing import Any

from .trace_recorder import BUILT, Recorder, arguments

WITH_INDICES = "_with_indices"
OTHER_ARGUMENTS = ("max_unpool", "fractional_max_pool")


def install(torch: Any, recorder: Recorder) -> None:
    tracer = _Tracer(torch, recorder)

    def note_kept_graph() -> None:
        # `torch.func.grad` keeps the graph of every gradient, also of one that is not differentiated.
        if not torch._C._are_functorch_transforms_active():
            recorder.note_second_derivative()

    class Mode(torch.overrides.TorchFunctionMode):
        def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
            kwargs = kwargs or {}
            if kwargs.get("create_graph"):
                recorder.safely(note_kept_graph)
            if (name := _public_name(func)) not in tracer.functions:
                return func(*args, **kwargs)
            record = recorder.safely(tracer.record, name, args, kwargs, sys._getframe(1))
            result = func(*args, **kwargs)
            if record:
                recorder.safely(recorder.note_result, record, result)
            return result

    def enter_in_thread(*_: Any) -> None:  # a mode holds for one thread only
        sys.setprofile(None)
        Mode().__enter__()

    Mode().__enter__()
    threading.setprofile(enter_in_thread)


def _public_name(func: Any) -> str:
    """A built-in can share its name with a public function, yet take or return something else."""
    name = getattr(func, "__name__", "")
    if inspect.isfunction(func):
        return name
    return "" if name.startswith(OTHER_ARGUMENTS) else name + WITH_INDICES * name.startswith("adaptive_max")


def _stored(module: Any, names: Iterable[str]) -> dict[str, Any]:
    return {name: getattr(module, name) for name in names if hasattr(module, name)}


def _note_arguments(
    signature: inspect.Signature, module: Any, _: FrameType, args: Any, kwargs: dict[str, Any]
) -> dict[str, Any]:
    bound = signature.bind(*args, **kwargs)
    bound.apply_defaults()
    sides = {"passed": bound.arguments, "stored": _stored(module, signature.parameters)}
    return {side: arguments((), values)["kwargs"] for side, values in sides.items()}


def _as_passed(now: dict[str, Any], built: dict[str, Any]) -> dict[str, Any]:
    """A module respells some arguments, such as 2 as `(2,)` or 2.0. A port gets them as they were passed."""
    stored, spelled = built.get("stored", {}), dict(now)
    for name, passed in built.get("passed", {}).items():
        # A tensor says less than the number that was made of it, and None can follow another argument.
        is_plain = not isinstance(passed, dict) or "list" in passed
        if (
            name in now
            and now[name] == stored.get(name)
            and is_plain
            and (passed is not None or now == stored)
        ):
            spelled[name] = passed
    return spelled


class _Tracer:
    def __init__(self, torch: Any, recorder: Recorder) -> None:
        self.recorder = recorder
        self.functions: dict[str, str] = {}  # by their last name, which is all that the mode is told
        self.classes: dict[type, tuple[str, list[str]]] = {}
        self.forwards: set[CodeType] = set()
        self.wrappers: dict[CodeType, str] = {}  # upsample and its kin, which only call interpolate
        for api, _, member in recorder.watched(torch):
            last = api.rpartition(".")[2]
            if isinstance(member, type):
                self.classes[member] = api, list(inspect.signature(member).parameters)
                self.forwards.add(getattr(member, "forward").__code__)  # noqa: B009
                recorder.after_init(member, partial(_note_arguments, inspect.signature(member)))
            elif not last.startswith("_"):
                self.functions[last] = api.removesuffix(WITH_INDICES)
                while hasattr(member, "__wrapped__"):
                    member = member.__wrapped__
                if last.startswith("upsample"):
                    self.wrappers[member.__code__] = api

    def record(self, name: str, args: Any, kwargs: dict[str, Any], frame: FrameType | None) -> dict[str, Any]:
        api, at, init = self.functions[name], self.recorder.users_line(), None
        if name.endswith(WITH_INDICES):
            kwargs = {**kwargs, "return_indices": True}
        while frame and not self.recorder.is_users(frame):
            code = frame.f_code
            if code in self.forwards or code in self.wrappers:
                given = {key: frame.f_locals[key] for key in code.co_varnames[: code.co_argcount]}
                module = given.pop("self", None)
                args, kwargs = [given.pop(next(iter(given)))], given
                if module is None:
                    api = self.wrappers[code]
                else:
                    # Its attributes are read now: scripts change them, and load whole modules from disk.
                    api, names = next(
                        self.classes[cls] for cls in type(module).__mro__ if cls in self.classes
                    )
                    built = json.loads(vars(module).get(BUILT, "{}"))
                    at, init = built.get("at", at), arguments((), _stored(module, names))
                    init["kwargs"] = _as_passed(init["kwargs"], built)
                    break
            frame = frame.f_back
        device = getattr(next(iter((*args, *kwargs.values())), None), "device", None)
        if device and device.type != "cpu":
            self.recorder.note_device(device.type)
        return self.recorder.record(api, at, init, args, kwargs)
