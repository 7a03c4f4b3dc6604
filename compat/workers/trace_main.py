"""Runs a script as Python would, and starts recording each framework when the script imports it.

Started as `python trace_main.py JOURNAL_FOLDER APIS SCRIPT [ARG ...]`, in the user's interpreter.
"""

from __future__ import annotations

import importlib
import importlib.util
import os
import sys
import traceback
from collections.abc import Callable
from types import ModuleType
from typing import Any

# The tracer's modules are imported under this name, since the script may have a `compat` of its own.
PACKAGE = "_opparity_trace"


class AfterImport:
    """An import hook. Importing the frameworks up front would precede the script's own settings."""

    def __init__(self, names: set[str], callback: Callable[[ModuleType], None]) -> None:
        self._names, self._callback = names, callback
        self._searching = False

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        if name not in self._names or self._searching:
            return None
        self._searching = True
        try:
            spec = importlib.util.find_spec(name)
        finally:
            self._searching = False
        if spec and spec.loader and spec.origin and os.path.isfile(spec.origin):
            loader: Any = spec.loader
            execute = loader.exec_module

            def execute_then_call_back(module: ModuleType) -> None:
                del loader.exec_module
                execute(module)
                self._callback(module)

            loader.exec_module = execute_then_call_back
        return spec


def start_recording(folder: str, apis: list[str]) -> None:
    sys.modules[PACKAGE] = package = ModuleType(PACKAGE)
    package.__path__ = [os.path.dirname(os.path.abspath(__file__))]
    journal, recording, for_torch, for_others = (
        importlib.import_module(f"{PACKAGE}.trace_{name}")
        for name in ("journal", "recorder", "torch", "wrappers")
    )
    recorder = recording.Recorder(journal.Journal(folder), apis)

    def install(framework: ModuleType) -> None:
        recorder.add_framework(framework)
        (for_torch if framework.__name__ == "torch" else for_others).install(framework, recorder)

    # Hooked are the top-level packages, and `compat.exact`, whose parent does not import it.
    names = {api.rpartition(".")[0] if api.startswith("compat.") else api.partition(".")[0] for api in apis}
    sys.meta_path.insert(0, AfterImport(names, install))


def run_as_main(script: str) -> None:
    """Unlike runpy, leaves the script in place as `__main__`, for its threads and exit handlers."""
    sys.modules[PACKAGE + ".main"] = sys.modules["__main__"]
    sys.modules["__main__"] = module = ModuleType("__main__")
    module.__file__ = script
    with open(script, "rb") as file:
        code = compile(file.read(), script, "exec", dont_inherit=True)
    exec(code, vars(module))


def main() -> None:
    folder, apis, *sys.argv = sys.argv[1:]
    script = os.path.abspath(sys.argv[0])
    if sys.path[0] == os.path.dirname(os.path.realpath(__file__)):
        sys.path[0] = os.path.dirname(os.path.realpath(script))
    start_recording(folder, apis.split(","))
    try:
        run_as_main(script)
    except Exception as error:
        frames = error.__traceback__
        while frames and frames.tb_frame.f_code.co_filename != script:
            frames = frames.tb_next
        traceback.print_exception(type(error), error, frames)
        sys.exit(1)


if __name__ == "__main__":
    main()
