"""The tensors that a user supplies, or the shapes to make them in."""

import math
import zipfile
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from tokenize import TokenError

import numpy as np

from compat.errors import InputError
from compat.tensors import DTYPES, check_shape

MAX_ARCHIVE_BYTES = 2**29  # once unpacked
DAMAGED = (zipfile.BadZipFile, zlib.error, TokenError, ValueError, TypeError, EOFError, RuntimeError)


@dataclass(frozen=True)
class Inputs:
    """The key None of `shapes` stands for the call's input."""

    tensors: dict[str, np.ndarray] = field(default_factory=dict)
    shapes: dict[str | None, tuple[int, ...]] = field(default_factory=dict)
    dtype: str = "float32"


def parse_shapes(texts: Iterable[str]) -> dict[str | None, tuple[int, ...]]:
    """From `1,3,8,8`, `1x3x8x8`, `(1, 3, 8, 8)` or `grid=1,2,2,2`."""
    shapes: dict[str | None, tuple[int, ...]] = {}
    for text in texts:
        name, _, sizes = text.rpartition("=")
        try:
            shape = tuple(map(int, sizes.strip("()[] ,").replace("x", ",").split(",")))
        except ValueError:
            raise InputError(f"{text!r} is not a shape; write it as 1,3,8,8.") from None
        check_shape(shape)
        if shapes.setdefault(name.strip() or None, shape) != shape:
            raise InputError(
                f"{name or 'The input'} is given more than one shape; name others as grid=1,2,2,2."
            )
    return shapes


def read_tensors(path: Path) -> dict[str, np.ndarray]:
    """Sizes are checked from the headers, before any data is unpacked. Pickled objects are refused."""
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(each.file_size for each in archive.infolist()) > MAX_ARCHIVE_BYTES:
                raise InputError(f"{path} unpacks to more than the limit of {MAX_ARCHIVE_BYTES:,} bytes.")
            tensors = {name.removesuffix(".npy"): _read_array(archive, name) for name in archive.namelist()}
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}.") from None
    except DAMAGED as error:
        raise InputError(f"{path} is not a file from numpy.savez: {str(error).rstrip('.')}.") from None
    if not tensors:
        raise InputError(f"{path} holds no tensor.")
    return tensors


def _read_array(archive: zipfile.ZipFile, name: str) -> np.ndarray:
    with archive.open(name) as file:
        first = np.lib.format.read_magic(file) == (1, 0)
        read_header = np.lib.format.read_array_header_1_0 if first else np.lib.format.read_array_header_2_0
        shape, column_major, dtype = read_header(file)
        check_shape(shape)
        if dtype.name not in DTYPES:
            raise InputError(f"{archive.filename}: {name} has the dtype {dtype}, which is not supported.")
        flat = np.frombuffer(file.read(math.prod(shape) * dtype.itemsize), dtype)
    return flat.reshape(shape, order="F" if column_major else "C").astype(dtype.name, order="C")
