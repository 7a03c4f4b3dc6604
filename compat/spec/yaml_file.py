"""Reads one YAML file into a schema model, and says on which line a fault is."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError

from compat.errors import InputError, suggestion

MAX_BYTES = 2**20
MAX_DEPTH = 32
MAX_NODES = 100_000

Model = TypeVar("Model", bound=BaseModel)


@dataclass(frozen=True)
class Place:
    """A position in a file, as the keys that lead to it."""

    path: Path
    root: yaml.Node | None
    keys: tuple[str | int, ...] = ()

    def __truediv__(self, key: str | int) -> "Place":
        return Place(self.path, self.root, (*self.keys, key))

    def __str__(self) -> str:
        node, line = self.root, 0
        for key in self.keys:
            if isinstance(node, yaml.MappingNode):
                if pair := next((pair for pair in node.value if pair[0].value == str(key)), None):
                    line, node = pair[0].start_mark.line, pair[1]
            elif isinstance(node, yaml.SequenceNode) and isinstance(key, int) and key < len(node.value):
                node = node.value[key]
                line = node.start_mark.line
        return f"{self.path}:{line + 1}"

    def error(self, message: str) -> InputError:
        return InputError(f"{self}: {message}")


def read_model(path: Path, model: type[Model]) -> tuple[Model, Place]:
    data, place = read_yaml(path)
    try:
        return model.model_validate(data), place
    except ValidationError as error:
        # A mistyped key also shows up as a missing one; the mistyped one is the cause.
        fault = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
        raise Place(path, place.root, fault["loc"]).error(_explain(fault, model)) from None


def read_yaml(path: Path) -> tuple[Any, Place]:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path}: a spec is limited to {MAX_BYTES:,} bytes.")
        text = path.read_text(encoding="utf-8-sig")
        _check_size(path, text)
        loader = yaml.CSafeLoader(text)
        root = loader.get_single_node()
        if not isinstance(root, yaml.MappingNode):
            raise InputError(f"{path}:1: expected keys and values.")
        _check_keys(path, root)
        return loader.construct_document(root), Place(path, root)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise InputError(f"{path}: not UTF-8 text; save it as UTF-8.") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(f"{path}:{line}: not valid YAML: {error.problem}.") from None
    except (LookupError, AttributeError):
        raise InputError(f"{path}: not valid YAML: a value does not fit its !! tag.") from None
    except (yaml.YAMLError, ValueError) as error:
        raise InputError(f"{path}: not valid YAML: {' '.join(str(error).split())}.") from None


def _check_size(path: Path, text: str) -> None:
    """Counts nodes as they would be with every alias expanded, before any is built."""
    count = 0
    sizes: dict[str | None, int] = {}
    opened: list[tuple[str | None, int]] = []
    for event in yaml.parse(text, yaml.CSafeLoader):
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, count))
            sizes[event.anchor] = MAX_NODES  # an alias inside its own anchor never ends
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = opened.pop()
            sizes[anchor] = count - start
        count += sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if len(opened) > MAX_DEPTH or count > MAX_NODES:
            limits = f"{MAX_DEPTH} levels of nesting and {MAX_NODES:,} values, with aliases expanded"
            assert event.start_mark
            raise InputError(f"{path}:{event.start_mark.line + 1}: a spec is limited to {limits}.")


def _check_keys(path: Path, node: yaml.Node) -> None:
    """YAML lets a repeated key win in silence, which would drop a rule."""
    if isinstance(node, yaml.SequenceNode):
        for item in node.value:
            _check_keys(path, item)
    elif isinstance(node, yaml.MappingNode):
        seen = set()
        for key, value in node.value:
            if str(key.value) in seen:
                raise InputError(f"{path}:{key.start_mark.line + 1}: the key {key.value} appears twice.")
            seen.add(str(key.value))
            _check_keys(path, value)


def _explain(fault: Any, model: type[BaseModel]) -> str:
    key = next((each for each in reversed(fault["loc"]) if isinstance(each, str)), "file")
    if fault["type"] == "extra_forbidden":
        schema = model.model_json_schema()
        parts = [schema, *schema.get("$defs", {}).values()]
        known = {name for part in parts for name in part.get("properties", ())} - {key}
        return f"unknown key {key}.{suggestion(key, known)}"
    if fault["type"] == "missing":
        return f"the key {key} is missing."
    return f"{key}: {fault['msg'].removeprefix('Value error, ')}".rstrip(".") + "."
