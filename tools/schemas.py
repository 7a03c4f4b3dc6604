"""Writes the JSON Schemas with which an editor completes and checks a spec."""

import json

from pydantic import BaseModel

from compat.files import write_atomically
from compat.spec.schema import FrameworkSpec, OperatorSpec, TargetSpec, Terms
from compat.spec.shipped import SHIPPED

FOLDER = SHIPPED / "schema"
MODELS: dict[str, type[BaseModel]] = {
    "operator": OperatorSpec,
    "mappings": TargetSpec,
    "fragment": Terms,
    "target": FrameworkSpec,
}


def schema_text(model: type[BaseModel]) -> str:
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema"} | model.model_json_schema()
    return json.dumps(schema, indent=1) + "\n"


def main() -> None:
    for name, model in MODELS.items():
        write_atomically(FOLDER / f"{name}.json", schema_text(model))


if __name__ == "__main__":
    main()
