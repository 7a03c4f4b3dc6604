"""What a scan finds."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from compat.audit.scan.files import Location
from compat.audit.scan.scopes import Owner, Read
from compat.audit.scan.values import Formula, Mention, Named, Unknown


class Arguments(NamedTuple):
    """One way in which a site can be called. The values may hold unknowns."""

    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    assumptions: frozenset[str] = frozenset()


def plain(args: tuple[Any, ...], kwargs: dict[str, Any], assumptions: frozenset[str]) -> Arguments:
    """An argument that is an object of some kind, such as an imported constant, is as good as unknown."""

    def literal(value: Any, name: str) -> Any:
        if isinstance(value, tuple | list):
            return type(value)(literal(part, f"{name}[{at}]") for at, part in enumerate(value))
        if value is None or isinstance(value, int | float | str | Unknown | Formula):
            return value
        return Unknown(value.name.rpartition(".")[2] if isinstance(value, Named) else name)

    named = {name: literal(value, name) for name, value in kwargs.items()}
    return Arguments(literal(args, "args"), named, assumptions)


class Change(NamedTuple):
    """An assignment to an attribute, from outside the code that reads it."""

    name: str  # or a glob
    where: str
    owners: frozenset[Owner]
    values: tuple[Any, ...]


@dataclass
class Use:
    """A place in the source that uses an API. With no `calls`, it is handed on and called out of sight."""

    path: Path
    line: int
    end_line: int
    column: int
    api: str
    code: str
    calls: list[Arguments]
    unassumed: list[Arguments] = field(default_factory=list)  # with unknowns in place of assumptions
    cell: int | None = None
    line_on_disk: int = 0
    ignored: str | None = None  # the reason of an ignore comment
    mentions: set[Mention | None] = field(default_factory=set)  # of the API, by which changes know its module
    reads: set[Read] = field(default_factory=set)  # that its arguments come from
    unread: list[Arguments] = field(default_factory=list)  # with unknowns in place of those too
    changes: list[Change] = field(default_factory=list)  # that may set a parameter of its module


@dataclass
class Scan:
    uses: list[Use] = field(default_factory=list)
    unreadable: dict[str, str] = field(default_factory=dict)  # file -> why
    other_calls: int = 0  # calls to the framework, outside the APIs
    warnings: list[str] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    second_derivatives: list[Location] = field(default_factory=list)  # where they may be taken
    relatives: list[tuple[str, Location]] = field(default_factory=list)  # calls like the APIs', by full name
    handed_on: dict[Mention | None, Use] = field(default_factory=dict)  # uses, unless a call is found
    accounted_for: set[Mention | None] = field(default_factory=set)
