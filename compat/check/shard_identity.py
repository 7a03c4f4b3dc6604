"""Which share of a run a machine has, and whether two machines would run it alike."""

import hashlib
from dataclasses import dataclass
from importlib import metadata

from compat.spec.catalog import Catalog

MAX_SHARDS = 10_000
SPEC_FILES = ("*.yaml", "*.yml", "examples/*.jsonl")


@dataclass(frozen=True)
class Shard:
    number: int  # from 1
    count: int

    def __str__(self) -> str:
        return f"{self.number}/{self.count}"

    def has(self, mapping: int, batch: int = 0, batches: int = 1) -> bool:
        """A shard has neighbouring batches of a mapping, and each mapping starts at the next shard."""
        return (mapping + batch * min(self.count, batches) // batches) % self.count == self.number - 1


def edition(catalog: Catalog) -> str:
    """A digest of opparity's version and of the specs in use, wherever they lie."""
    try:
        digest = hashlib.sha256(metadata.version("opparity").encode())
    except metadata.PackageNotFoundError:  # a checkout
        digest = hashlib.sha256()
    for folder in (*catalog.source_folders, *catalog.target_folders):
        for path in sorted(path for pattern in SPEC_FILES for path in folder.glob(pattern)):
            digest.update(path.name.encode() + b"\n".join(path.read_bytes().splitlines()))
    return digest.hexdigest()[:16]
