"""Runs a script under the tracer, and gathers what its processes wrote down."""

import json
import os
import signal
import subprocess
import tempfile
from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

from compat.audit.scan.files import display
from compat.spec.catalog import Catalog
from compat.workers import trace_main

Lists = dict[str, list[dict[str, Any]]]

# Compiled code makes no Python calls, so there would be nothing to see.
NO_COMPILING = {"MS_JIT": "0", "TORCHDYNAMO_DISABLE": "1"}


def watched_apis(target: str, specs: Sequence[Path]) -> list[str]:
    """PyTorch's, the target's and those of its replacements."""
    catalogs = [Catalog(target, specs)]
    if (fallback := catalogs[0].target.spec.fallback) in catalogs[0].folders.targets():
        catalogs.append(Catalog(str(fallback), specs))
    apis = (api for each in catalogs for m in each.mappings for api in (m.source, m.target) if api)
    return list(dict.fromkeys(apis))


def record(python: str, command: Sequence[str], apis: Collection[str]) -> tuple[Lists, int]:
    """The lists of the script's trace, however it ended, and its exit status as a shell gives it."""
    with tempfile.TemporaryDirectory(prefix="opparity-trace-") as folder:
        arguments = [python, trace_main.__file__, folder, ",".join(apis), *command]
        with subprocess.Popen(arguments, env=NO_COMPILING | os.environ) as script:
            handlers = {
                # The terminal sends Ctrl-C to the script too, which decides whether to stop.
                signal.SIGINT: signal.signal(signal.SIGINT, signal.SIG_IGN),
                signal.SIGTERM: signal.signal(signal.SIGTERM, lambda *_: script.terminate()),
            }
            status = script.wait()
            for number, handler in handlers.items():
                signal.signal(number, handler)
        return _gather(Path(folder)), status if status >= 0 else 128 - status


def _gather(folder: Path) -> Lists:
    counts: Counter[str] = Counter()
    for journal in sorted(folder.iterdir(), key=lambda path: int(path.name)):
        for line in journal.read_text().split("\n")[:-1]:  # the last is empty, or was cut off
            count, _, text = line.partition(" ")
            counts[text] += int(count)
    lists: Lists = {"calls": []}
    for text, total in counts.items():
        entry = json.loads(text) | {"count": total}
        for step in (entry, entry.get("pad")):
            if step and "file" in step:
                step["file"] = display(step["file"])
        lists.setdefault(entry.pop("list", "calls"), []).append(entry)
    return lists
