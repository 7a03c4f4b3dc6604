"""opparity: runs PyTorch calls on another framework and reports where they differ.

The names in `__all__` and the package `compat.exact` are public; see docs/python.md.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from compat.api import InputError, Report, StartError, check_apis, try_calls

__all__ = ["InputError", "Report", "StartError", "check_apis", "try_calls"]


def __getattr__(name: str) -> Any:
    # Imported on first use, since compat.exact must load with only MindSpore and NumPy installed.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("compat.api"), name)
