"""Which targets can run here, found by starting their workers."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from compat.backends.worker import Worker
from compat.errors import StartError
from compat.spec.catalog import Catalog
from compat.spec.model import Environment


@dataclass(frozen=True)
class Availability:
    name: str
    about: str
    mappings: int
    status: Literal["ready", "missing", "documented"]
    environment: Environment | None = None  # as the worker reported it
    recorded: str | None = None  # the version that the specs were written against
    reason: str | None = None
    install: str | None = None


def probe(
    name: str, specs: Sequence[Path] = (), python: str | None = None, device: str | None = None
) -> Availability:
    catalog = Catalog(name, specs)
    target = catalog.target
    facts = (name, target.spec.about, sum(bool(each.target) for each in catalog.mappings))
    if not target.spec.worker:
        return Availability(*facts, "documented")
    with closing(Worker(target, python, device)) as worker:
        install = target.spec.install.replace("{python}", worker.python) or None
        try:
            worker.describe([])
        except StartError as error:
            return Availability(*facts, "missing", None, target.recorded, str(error).splitlines()[0], install)
        return Availability(*facts, "ready", worker.environment, target.recorded, None, install)
