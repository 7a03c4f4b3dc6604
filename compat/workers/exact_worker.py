"""Runs calls on `compat.exact`, the replacements for MindSpore's operators."""

import importlib
import importlib.util
import sys
from pathlib import Path

from mindspore_worker import MindSpore
from serving import serve


class Exact(MindSpore):
    namespaces = ("compat.exact",)

    def __init__(self, device: str, mode: str) -> None:
        super().__init__(device, mode)
        # Not through sys.path: the package's neighbours could hide this interpreter's own MindSpore.
        spec = importlib.util.spec_from_file_location("compat", Path(__file__).parent.parent / "__init__.py")
        assert spec
        sys.modules["compat"] = importlib.util.module_from_spec(spec)
        importlib.import_module("compat.exact")


if __name__ == "__main__":
    serve(Exact)
