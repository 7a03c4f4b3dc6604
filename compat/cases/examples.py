"""The fixed cases: a spec's own examples, and the stored smallest case of each rule."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from compat.cases.case import Case
from compat.errors import InputError
from compat.spec.catalog import Catalog
from compat.spec.model import Mapping
from compat.spec.schema import FORMAT_VERSION, ExampleEntry
from compat.spec.yaml_file import Place
from compat.tensors import cast, check_shape, from_readable


def written_examples(catalog: Catalog, mapping: Mapping) -> list[Case]:
    cases = [_written(catalog, *each) for each in (*mapping.operator.examples, *mapping.examples)]
    return [case for case in cases if case.call.api == mapping.source]


def _written(catalog: Catalog, entry: ExampleEntry, place: Place) -> Case:
    try:
        call, tensors = catalog.parse_source_call(entry.call), {}
        if signature := catalog.source.signatures.get(call.api):
            signature.bind(call)
        for name in call.tensor_names():
            if not (tensor := entry.tensors.get(name)):
                raise InputError(f"the example has no tensor {name}.")
            check_shape(tensor.shape)
            if tensor.values is None:
                tensors[name] = cast(np.arange(np.prod(tensor.shape, dtype=int)), tensor.dtype).reshape(
                    tensor.shape
                )
            else:
                tensors[name] = from_readable(tensor.model_dump())
        return Case(call, tensors, entry.backward)
    except InputError as error:
        raise place.error(str(error)) from None


def examples_path(folder: Path, mapping: Mapping) -> Path:
    return folder / "examples" / f"{mapping.operator.name}.jsonl"


def read_records(path: Path) -> list[dict[str, Any]]:
    """One line for each rule of each mapping: `target`, `rule` and the case."""
    if not path.is_file():
        return []
    try:
        header, *records = map(json.loads, path.read_text(encoding="utf-8-sig").splitlines())
        if header["version"] != FORMAT_VERSION:
            raise InputError(f"{path}: this opparity reads format {FORMAT_VERSION}, not {header['version']}.")
        return [record for record in records if record["target"] and record["rule"] and record["call"]]
    except (ValueError, LookupError, TypeError) as error:
        raise InputError(f"{path}: not a file of examples ({error}).") from None


def stored_examples(catalog: Catalog, mapping: Mapping) -> list[tuple[str, Case]]:
    """Each with the id of the rule that it shows."""
    records = [
        each for folder in catalog.target_folders for each in read_records(examples_path(folder, mapping))
    ]
    cases = [(each["rule"], Case.from_json(each)) for each in records if each["target"] == mapping.target]
    return [(rule, case) for rule, case in cases if case.call.api == mapping.source]
