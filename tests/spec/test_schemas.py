import json

import pytest
import yaml
from jsonschema import Draft202012Validator

from compat.spec.shipped import SHIPPED, SOURCE
from tools.schemas import FOLDER, MODELS, schema_text


def validator(name):
    return Draft202012Validator(json.loads((FOLDER / f"{name}.json").read_text()))


def schema_of(path):
    if path.stem in ("source", "target"):
        return "target"
    if path.parent.name == SOURCE:
        return "operator"
    return "fragment" if path.name.startswith("_") else "mappings"


@pytest.mark.parametrize("name", MODELS)
def test_the_stored_schemas_are_current(name):
    assert validator(name).schema == json.loads(schema_text(MODELS[name])), "run python -m tools.schemas"
    Draft202012Validator.check_schema(validator(name).schema)


def test_an_editor_accepts_every_shipped_spec():
    validators, paths = {name: validator(name) for name in MODELS}, sorted(SHIPPED.glob("*/*.yaml"))
    assert len(paths) > 48
    for path in paths:
        spec = yaml.load(path.read_text(encoding="utf-8"), yaml.CSafeLoader)
        assert [each.message for each in validators[schema_of(path)].iter_errors(spec)] == [], path


@pytest.mark.parametrize(
    "terms",
    [{"rank": [3]}, {"dtypes": ["float33"]}, {"differences": {"a": {"kind": "value", "note": "n"}}}],
)
def test_an_editor_flags_a_mistake(terms):
    assert validator("mappings").is_valid({"mappings": []})
    assert not validator("mappings").is_valid({"mappings": []} | terms)
