"""What a trial shows that the specs do not explain, in a form that can be stored and compared later."""

import math
import zlib
from dataclasses import replace

import numpy as np

from compat.check.trial import Difference, Trial

NO_KERNEL = "no kernel"
DISPROVES = "disproves "
ERROR_TOLERANCE = 0.02  # an error is stored with three digits, and processors round differently


def symptom_of(difference: Difference) -> str:
    """Which side is off the oracle varies from case to case; which side died does not."""
    died = difference.kind in ("crash", "timeout")
    return (difference if died else replace(difference, departs=())).cause


def symptoms(trial: Trial) -> dict[str, Difference | None]:
    found: dict[str, Difference | None] = {
        symptom_of(each): each for each in trial.differences if not each.explained
    }
    found |= {DISPROVES + rule: None for rule in trial.disproved}
    expected_to_run = trial.source and trial.source.forward.computed and not trial.unavailable_rule
    return found | ({NO_KERNEL: None} if trial.state == "unavailable" and expected_to_run else {})


def explained_symptoms(trial: Trial) -> dict[str, Difference]:
    """A baseline may have accepted these before the specs had a rule for them."""
    return {symptom_of(each): each for each in trial.differences if each.explained}


def needs_backward(symptom: str) -> bool:
    return symptom.split()[1:2] == ["backward"]


def mark(trial: Trial, difference: Difference | None) -> str:
    """A checksum of which elements are wrong, then the mean of their errors."""
    if not difference or difference.kind in ("refuses", "accepts", "crash", "timeout"):
        return ""
    if difference.mask is None:
        return _checksum(difference.message.encode())
    source, target = (each[difference.mask].astype(np.float64) for each in trial.arrays(difference))
    with np.errstate(all="ignore"):
        errors = abs(source - target)
        mean = (errors[np.isfinite(errors)] / errors.size).sum()
    return f"{_checksum(difference.mask.tobytes())}:{mean:.3g}"


def same_mark(a: str, b: str) -> bool:
    (place_a, _, error_a), (place_b, _, error_b) = a.partition(":"), b.partition(":")
    errors = float(error_a or 0), float(error_b or 0)
    return place_a == place_b and math.isclose(*errors, rel_tol=ERROR_TOLERANCE)


def _checksum(data: bytes) -> str:
    return f"{zlib.crc32(data) & 0xFFFF:04x}"
