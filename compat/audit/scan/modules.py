"""Where on disk an import leads, and which of PyTorch's names are other spellings of the same API."""

import re
from collections.abc import Collection
from functools import lru_cache
from pathlib import Path

from compat.audit.scan.values import Named

OTHER_SPELLINGS = re.compile(r"torch\.nn\.modules(?:\.[a-z]+)?(?=\.[A-Z])|(torch\.functional\.F)")
# Those for unpooling, fractional pooling and resampling take other arguments than the public functions.
BUILT_IN = re.compile(r"torch(?:\._C\._nn)?\.((adaptive_max|adaptive_avg|max|avg)_pool\dd(?:_with_indices)?)")


def named(name: str, apis: Collection[str]) -> Named:
    if other := OTHER_SPELLINGS.match(name):
        name = ("torch.nn.functional" if other[1] else "torch.nn") + name[other.end() :]
    elif built_in := BUILT_IN.fullmatch(name):
        name = f"torch.nn.functional.{built_in[1]}" + "_with_indices" * (built_in[2] == "adaptive_max")
    if name.endswith("_with_indices") and (plain := name.removesuffix("_with_indices")) in apis:
        return Named(plain, kwargs={"return_indices": True})
    return Named(name)


class Finder:
    """`roots` are the audited folders."""

    def __init__(self, roots: list[Path]) -> None:
        self._roots = roots
        self.submodule = lru_cache(None)(self._submodule)
        self.top_level = lru_cache(None)(self._top_level)

    def _submodule(self, folder: Path, name: str) -> Path | None:
        if folder.suffix == ".py" or not name.isidentifier():
            return None
        file = folder / f"{name}.py"
        return file if file.is_file() else folder / name if (folder / name).is_dir() else None

    def _top_level(self, name: str, folder: Path) -> Path | None:
        """It lies beside the importer's outermost package, or in an audited folder, or is one."""
        while (folder / "__init__.py").is_file() and folder != folder.parent:
            folder = folder.parent
        beside = (root.parent for root in self._roots if root.name == name)
        return next(
            filter(None, (self.submodule(each, name) for each in (folder, *self._roots, *beside))), None
        )
