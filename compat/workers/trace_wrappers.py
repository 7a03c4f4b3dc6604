"""Records the calls of MindSpore, or any Python framework without hooks, by wrapping its APIs."""

from __future__ import annotations

import functools
import inspect
import json
import sys
from collections.abc import Callable
from types import FrameType, ModuleType
from typing import Any

from .trace_journal import encode
from .trace_recorder import BUILT, Recorder, arguments


def install(package: ModuleType, recorder: Recorder) -> None:
    """Only what the user's code calls or builds is recorded, not what the framework does with it."""
    classes: dict[type, str] = {}
    for api, namespace, member in recorder.watched(package):
        if isinstance(member, type):
            classes.setdefault(member, api)
        else:
            setattr(namespace, api.rpartition(".")[2], _wrap_function(member, api, recorder))
    # Taken first, as one class may inherit from another.
    originals: dict[Any, Any] = {cls: (cls.__call__, cls.__setattr__) for cls in classes}
    for cls, api in classes.items():
        _wrap_class(cls, originals[cls][0], api, recorder)
        _note_changes(cls, originals[cls][1], recorder)


def _run(recorder: Recorder, record: dict[str, Any] | None, function: Callable[[], Any]) -> Any:
    if record:
        recorder.safely(_note_device, recorder)
    result = function()
    if record:
        recorder.safely(recorder.note_result, record, result)
    return result


def _note_device(recorder: Recorder) -> None:
    """Asked at each call, since a script chooses its device after the import."""
    if mindspore := sys.modules.get("mindspore"):
        recorder.note_device(mindspore.get_context("device_target"), "mindspore_devices")


def _wrap_function(original: Any, api: str, recorder: Recorder) -> Any:
    @functools.wraps(original, updated=())
    def function(*args: Any, **kwargs: Any) -> Any:
        record = None
        if recorder.is_users(sys._getframe(1)):
            record = recorder.safely(recorder.record, api, recorder.users_line(), None, args, kwargs)
        return _run(recorder, record, lambda: original(*args, **kwargs))

    return function


def _wrap_class(cls: Any, original: Any, api: str, recorder: Recorder) -> None:
    def note(_: Any, caller: FrameType, args: Any, kwargs: Any) -> dict[str, Any] | None:
        return {"api": api, "init": arguments(args, kwargs)} if recorder.is_users(caller) else None

    def call(instance: Any, *args: Any, **kwargs: Any) -> Any:
        record = None
        # A subclass that computes something of its own is not this API; what it calls is recorded instead.
        if BUILT in vars(instance) and getattr(type(instance), "construct", None) is getattr(
            cls, "construct", None
        ):
            built = json.loads(vars(instance)[BUILT])
            known = built["api"], built["at"], built["init"], args, kwargs, built.get("changed", ())
            record = recorder.safely(recorder.record, *known)
        return _run(recorder, record, lambda: original(instance, *args, **kwargs))

    recorder.after_init(cls, note)
    cls.__call__ = call


def _note_changes(cls: Any, original: Any, recorder: Recorder) -> None:
    """Some layers follow an assignment to a parameter and others ignore it, so it cannot be replayed."""
    parameters = inspect.signature(cls.__init__).parameters

    def assign(instance: Any, name: str, value: Any) -> None:
        is_news = name in parameters and BUILT in vars(instance) and recorder.is_users(sys._getframe(1))
        if is_news and encode(getattr(instance, name, ...)) != encode(value):
            built = json.loads(vars(instance)[BUILT])
            built["changed"] = sorted({*built.get("changed", ()), name})
            vars(instance)[BUILT] = json.dumps(built)
        original(instance, name, value)

    cls.__setattr__ = assign
