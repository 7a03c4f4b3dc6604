"""Tallies as JSON and back. Unlike a pickle, it can make nothing but the classes named here."""

import json
import math
from collections import Counter
from dataclasses import fields
from typing import Any

import numpy as np

from compat.backends.worker import Outcome, Run
from compat.cases.case import Case
from compat.check.session import Setting
from compat.check.tally import Finding, Tally
from compat.check.trial import Difference, Trial
from compat.spec.calls import Arguments, Call, Parameter, Ref, Signature
from compat.spec.model import Environment
from compat.tensors import from_wire, to_wire

CLASSES = {
    each.__name__: each
    for group in (
        (Tally, Finding, Trial, Difference, Run, Outcome, Case),
        (Call, Arguments, Ref, Setting, Environment, Signature, Parameter),
    )
    for each in group
}


def encode(value: Any) -> Any:
    """A scalar, or a list whose first item names the type."""
    if isinstance(value, np.ndarray):
        return ["array", to_wire(value)]
    if isinstance(value, np.generic):
        return encode(value.item())
    if isinstance(value, float) and not math.isfinite(value):
        return ["float", str(value)]
    if isinstance(value, dict):
        return ["Counter" if isinstance(value, Counter) else "dict", *map(encode, value.items())]
    if isinstance(value, list | tuple | set):
        return [type(value).__name__, *map(encode, sorted(value) if isinstance(value, set) else value)]
    if type(value) in CLASSES.values():
        return [
            type(value).__name__,
            {each.name: encode(getattr(value, each.name)) for each in fields(value)},
        ]
    json.dumps(value)  # fails here, where the culprit is plain
    return value


def decode(record: Any) -> Any:
    if not isinstance(record, list):
        return record
    name, *items = record
    if name == "array":
        return from_wire(items[0])
    if name == "float":
        return float(items[0])
    if name in ("dict", "Counter"):
        pairs = dict(map(decode, items))
        return Counter(pairs) if name == "Counter" else pairs
    if name in CLASSES:
        return CLASSES[name](**{field: decode(each) for field, each in items[0].items()})
    return {"list": list, "tuple": tuple, "set": set}[name](map(decode, items))
