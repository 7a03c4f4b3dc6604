"""One call with its tensors."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from compat.errors import InputError
from compat.spec.calls import Call, parse_call
from compat.tensors import from_readable, is_floating, to_readable

ORDINARY_PEAKS = (1e-3, 1e6)  # of the largest magnitude in a tensor


@dataclass(frozen=True)
class Case:
    call: Call
    tensors: dict[str, np.ndarray]
    backward: bool = True

    @property
    def input(self) -> np.ndarray:
        return next(iter(self.tensors.values()))

    @property
    def is_ordinary(self) -> bool:
        """Whether the tensors are like a network's: float32, not empty, finite and of moderate size."""
        floats = [array for array in self.tensors.values() if array is self.input or is_floating(array)]
        if any(array.dtype != np.float32 or not array.size for array in floats):
            return False
        peaks = [float(abs(array).max()) for array in floats]
        return all(peak == 0 or ORDINARY_PEAKS[0] <= peak <= ORDINARY_PEAKS[1] for peak in peaks)

    def describe_tensors(self) -> str:
        return ", ".join(f"{name}: {describe(array)}" for name, array in self.tensors.items())

    def to_json(self) -> dict[str, Any]:
        tensors = {name: to_readable(array) for name, array in self.tensors.items()}
        return {"call": str(self.call), "tensors": tensors, "backward": self.backward}

    @classmethod
    def from_json(cls, record: Any) -> "Case":
        try:
            call = parse_call(record["call"])
            tensors = {name: from_readable(record["tensors"][name]) for name in call.tensor_names()}
            return cls(call, tensors, bool(record.get("backward", True)))
        except (LookupError, TypeError, AttributeError) as error:
            raise InputError(f"A stored case lacks {error}.") from None


def describe(array: np.ndarray) -> str:
    return f"{array.dtype.name} {'x'.join(map(str, array.shape)) or 'scalar'}"
