"""Writes down the calls of a traced script as they happen, so that not even a crash loses one."""

from __future__ import annotations

import json
import math
import numbers
import os
import threading
from typing import Any, BinaryIO

COUNT_WIDTH = 15
MAX_ITEMS = 16  # a longer sequence is data, not an argument


class Journal:
    """One file for each process. A line is a count of fixed width, rewritten in place, then a JSON object."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._reset()
        if hasattr(os, "register_at_fork"):  # data loaders fork
            os.register_at_fork(after_in_child=self._reset)

    def _reset(self) -> None:
        self._lock = threading.RLock()
        self._file: BinaryIO | None = None
        self._lines: dict[str, list[int]] = {}  # text -> offset and count

    def add(self, record: dict[str, Any]) -> None:
        text = json.dumps(record)
        with self._lock:
            if self._file is None:
                self._file = open(os.path.join(self._folder, str(os.getpid())), "wb", buffering=0)  # noqa: SIM115
            is_new = text not in self._lines
            if is_new:
                self._lines[text] = [self._file.seek(0, os.SEEK_END), 0]
            entry = self._lines[text]
            entry[1] += 1
            self._file.seek(entry[0])
            self._file.write((f"{entry[1]:0{COUNT_WIDTH}}" + (f" {text}\n" if is_new else "")).encode())


def encode(value: Any, in_sequence: bool = False) -> Any:
    """An argument as JSON. Of a tensor only the shape and dtype are kept."""
    if value is None or isinstance(value, (bool, str)):
        return value
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, numbers.Real):
        return float(value) if math.isfinite(value) else {"float": str(float(value))}
    if isinstance(value, (tuple, list)) and len(value) <= MAX_ITEMS:
        items = [encode(item, in_sequence=True) for item in value]
        return {"list": items} if isinstance(value, list) else items
    if hasattr(value, "shape") and hasattr(value, "dtype"):
        shape = [int(length) for length in value.shape]
        dtype = str(value.dtype).rpartition(".")[2].lower()
        if not shape and (in_sequence or "int" in dtype):  # a size that was computed with tensors
            return encode(value.item())
        return {"shape": shape, "dtype": dtype}
    return {"object": type(value).__name__}
