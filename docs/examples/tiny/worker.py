"""A whole worker, for a library of one function. It needs nothing but JSON and base64."""

import base64
import json
import math
import sys
from array import array
from typing import Any

ENVIRONMENT = {"framework": "Tiny", "version": "1.0", "device": "CPU", "mode": "eager"}
SIGNATURES = {"tiny.max_pool": {"init": None, "call": [{"name": "x"}, {"name": "count"}]}}


def max_pool(x: dict[str, Any], count: int) -> dict[str, Any]:
    *leading, length = x["shape"]
    if x["dtype"] != "float32" or len(leading) not in (1, 2) or 0 in x["shape"][1:]:
        raise ValueError("expected rows of float32")
    if count < 1 or length % count:
        raise ValueError(f"cannot split {length} values into {count} windows")
    values, size = array("f", base64.b64decode(x["data"])), length // count
    maxima = array("f", (max(-math.inf, *values[at : at + size]) for at in range(0, len(values), size)))
    return {"dtype": "float32", "shape": [*leading, count], "data": base64.b64encode(maxima).decode()}


def run(call: dict[str, Any]) -> dict[str, Any]:
    try:
        x, count = call["call"]["args"]
        return {"outputs": [max_pool(call["tensors"][x["tensor"]], count, **call["call"]["kwargs"])]}
    except (ValueError, TypeError) as error:
        return {"error": str(error)}


def answer(record: dict[str, Any]) -> None:
    print(json.dumps(record), flush=True)


for line in sys.stdin:
    request = json.loads(line)
    if request["do"] == "describe":
        answer(ENVIRONMENT | {"signatures": SIGNATURES})
    else:
        for call in request["calls"]:
            answer(run(call))
    answer({"done": True})
