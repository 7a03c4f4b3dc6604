"""What the tracers of all frameworks share: the user's line, and which pad fed which call."""

from __future__ import annotations

import functools
import json
import os
import re
import sys
import weakref
from collections.abc import Callable, Iterator, Mapping, Sequence
from types import FrameType, ModuleType
from typing import Any

from .trace_journal import Journal, encode

PAD_NAME = re.compile(r"pad|(Zero|Constant|Reflection|Replication|Circular)Pad\dd|Pad")
RELATED_NAME = re.compile(
    r"(?i)(?!.*(grad|roi))\w*(pool|interpolate|upsampl|resize_?(near|bi|lin)|grid_?sampl)\w*"
)
BUILT = "_opparity_built"  # a plain string on a module, so that it is copied and pickled along with it


def is_watched(name: str, apis: Sequence[str]) -> bool:
    """A port may use any relative of an API, such as a primitive, and may pad by hand."""
    namespace, _, last = name.rpartition(".")
    is_beside = any(api.rpartition(".")[0] == namespace for api in apis)
    return name in apis or bool(is_beside and (PAD_NAME.fullmatch(last) or RELATED_NAME.fullmatch(last)))


class Recorder:
    def __init__(self, journal: Journal, apis: Sequence[str]) -> None:
        self._journal, self._apis = journal, apis
        self._not_the_users: tuple[str, ...] = (os.path.join(os.path.dirname(__file__), "trace_"),)
        self._padded: dict[int, tuple[Callable[[], Any], dict[str, Any]]] = {}
        self._has_warned = False

    def add_framework(self, package: ModuleType) -> None:
        self._not_the_users += (os.path.dirname(package.__file__ or "") + os.sep,)
        if version := getattr(package, "__version__", None):
            self._journal.add({"list": "frameworks", "package": package.__name__, "version": str(version)})

    def watched(self, package: ModuleType) -> Iterator[tuple[str, Any, Any]]:
        """The full name, the namespace and the object, for everything to record in a package."""
        for namespace in dict.fromkeys(api.rpartition(".")[0] for api in self._apis):
            if (namespace + ".").startswith(package.__name__ + ".") and (
                module := sys.modules.get(namespace)
            ):
                for last, member in list(vars(module).items()):
                    is_related = PAD_NAME.fullmatch(last) or RELATED_NAME.fullmatch(last)
                    if callable(member) and (is_related or f"{namespace}.{last}" in self._apis):
                        yield f"{namespace}.{last}", module, member

    def is_users(self, frame: FrameType) -> bool:
        return not frame.f_code.co_filename.startswith(self._not_the_users)

    def users_line(self) -> tuple[str, int]:
        frame = sys._getframe()
        while frame.f_back and not self.is_users(frame):
            frame = frame.f_back
        return os.path.abspath(frame.f_code.co_filename), frame.f_lineno

    def after_init(self, cls: Any, note: Callable[..., dict[str, Any] | None]) -> None:
        """Make each new instance remember where it was built, and what `note` says of its arguments."""
        original = cls.__init__

        @functools.wraps(original)
        def init(instance: Any, *args: Any, **kwargs: Any) -> None:
            original(instance, *args, **kwargs)
            if (noted := self.safely(note, instance, sys._getframe(1), args, kwargs)) is not None:
                vars(instance)[BUILT] = json.dumps({"at": self.users_line(), **noted})

        cls.__init__ = init

    def record(
        self,
        api: str,
        at: Sequence[Any],
        init: dict[str, Any] | None,
        args: Sequence[Any],
        kwargs: Mapping[str, Any],
        changed: Sequence[str] = (),
    ) -> dict[str, Any]:
        """Called before the operator runs, since that may be what kills the script."""
        record = {"api": api, "file": at[0], "line": at[1], "init": init, "call": arguments(args, kwargs)}
        if changed:
            record["changed"] = changed
        if not is_pad(api):
            tensor = next(iter((*args, *kwargs.values())), None)
            padded, pad = self._padded.get(id(tensor), (None, None))
            self._journal.add({**record, "pad": pad if padded and padded() is tensor else None})
        return record

    def note_result(self, record: dict[str, Any], result: Any) -> None:
        if is_pad(record["api"]):
            key = id(result)
            self._padded[key] = weakref.ref(result, lambda _: self._padded.pop(key, None)), record

    def note_device(self, name: str, listed_in: str = "devices") -> None:
        self._journal.add({"list": listed_in, "name": name})

    def note_second_derivative(self) -> None:
        file, line = self.users_line()
        self._journal.add({"list": "second_derivatives", "file": file, "line": line})

    def safely(self, function: Callable[..., Any], *args: Any) -> Any:
        """The script must run as it would untraced, whatever it passes."""
        try:
            return function(*args)
        except Exception as error:
            if not self._has_warned:
                print(f"opparity: a call was not recorded: {error!r}", file=sys.stderr)
            self._has_warned = True
            return None


def is_pad(api: str) -> bool:
    return bool(PAD_NAME.fullmatch(api.rpartition(".")[2]))


def arguments(args: Sequence[Any], kwargs: Mapping[str, Any]) -> dict[str, Any]:
    return {"args": [encode(value) for value in args], "kwargs": {k: encode(v) for k, v in kwargs.items()}}
