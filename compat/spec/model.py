"""The specs once loaded: includes resolved, and every kind of rule in one form."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any, Literal

from packaging.version import InvalidVersion, Version

from compat.spec.calls import Signature
from compat.spec.expression import Expression, Scope
from compat.spec.schema import (
    AddedEntry,
    ExampleEntry,
    FactorEntry,
    FillEntry,
    FrameworkSpec,
    ParameterEntry,
    version_ranges,
)
from compat.spec.yaml_file import Place

Role = Literal["limit", "difference", "unavailable", "fault"]


@dataclass(frozen=True)
class Environment:
    """Where a verdict was reached. `version` is None for a framework that was not started."""

    framework: str
    version: str | None
    device: str
    mode: str

    def __str__(self) -> str:
        return f"{' '.join(filter(None, (self.framework, self.version)))} ({self.device}, {self.mode})"

    def is_on(self, device: str) -> bool:
        """cuda:1 is on CUDA."""
        return device.lower() in (self.device.lower(), self.device.lower().partition(":")[0])

    def is_among(self, versions: str | None) -> bool:
        return is_among(self.version, versions)


@cache
def is_among(version: str | None, versions: str | None) -> bool:
    """A development build counts as the release that it leads to."""
    if not versions or not version:
        return True
    try:
        return any(Version(version).base_version in each for each in version_ranges(versions))
    except InvalidVersion:  # a commit, say
        return False


def starts_with_phrase(words: str) -> bool:
    """Such words of a rule, as in "in float16, a sum overflows", need a comma after "when"."""
    return bool(re.match(r"(in|with|without) [^,]+, ", words))


@dataclass(frozen=True)
class Rule:
    """A condition and what happens under it. A limit's `when` is the opposite of its `holds`."""

    id: str
    role: Role
    kinds: tuple[str, ...]
    note: str
    place: Place
    when: Expression | None = None
    holds: Expression | None = None
    where: Expression | None = None
    gives: Expression | None = None
    within: Expression | None = None
    gradient_gives: Expression | None = None
    gradient_within: Expression | None = None
    as_if: dict[str, Expression] | None = field(default=None, hash=False)
    non_finite: Expression | None = None
    beside: tuple[str, ...] | None = None
    part: tuple[str, ...] | None = None
    phase: str | None = None
    alone: bool = False
    words: str | None = None
    versions: str | None = None
    source_versions: str | None = None
    devices: tuple[str, ...] | None = None
    modes: tuple[str, ...] | None = None
    only: tuple[str, ...] | None = None
    message: tuple[str, ...] | None = None
    code: int | str | None = None
    imprecise: str | None = None
    implicit: bool = False  # made from `ranks`, `dtypes` or a null parameter

    def is_active(self, source: Environment, target: Environment) -> bool:
        environment = source if self.role == "fault" else target
        if self.devices and not any(map(environment.is_on, self.devices)):
            return False
        if self.modes and environment.mode not in self.modes:
            return False
        return environment.is_among(self.versions) and source.is_among(self.source_versions)

    def is_for(self, mapping: "Mapping") -> bool:
        apis = (mapping.source, mapping.target or "")
        return not self.only or any(fnmatchcase(api, glob) for api in apis for glob in self.only)

    @property
    def needs_backward(self) -> bool:
        return self.phase == "backward" or self.kinds == ("gradient",)

    @property
    def expressions(self) -> list[Expression]:
        return [*filter(None, (self.when, self.where)), *self.bounds]

    @property
    def bounds(self) -> list[Expression]:
        """What holds the target to a result."""
        own = (self.gives, self.within, self.gradient_gives, self.gradient_within, self.non_finite)
        return [*filter(None, own), *(self.as_if or {}).values()]

    @property
    def condition(self) -> str:
        """As written in the spec."""
        if self.holds:
            return f"not ({self.holds.text})"
        return "; at elements where ".join(each.text for each in (self.when, self.where) if each) or "always"


@dataclass
class Operator:
    name: str
    title: str
    place: Place
    oracle: str | None = None
    apis: dict[str, dict[str, Any]] = field(default_factory=dict)
    constants: dict[str, Any] = field(default_factory=dict)
    version_features: dict[str, str] = field(default_factory=dict)
    features: dict[str, Expression] = field(default_factory=dict)
    refuses: dict[str, Expression] = field(default_factory=dict)
    faults: dict[str, Rule] = field(default_factory=dict)
    unsafe: Expression | None = None
    domain: dict[str, FactorEntry] = field(default_factory=dict)
    tensors: dict[str, FillEntry] = field(default_factory=dict)
    gradients: list[str] = field(default_factory=list)
    examples: list[tuple[ExampleEntry, Place]] = field(default_factory=list)
    written: list[tuple[Expression, Place]] = field(default_factory=list)  # for checking names


@dataclass
class Mapping:
    """One source API and its translation to one target API (None where there is no counterpart)."""

    operator: Operator
    source: str
    target: str | None
    place: Place
    note: str | None = None
    parameters: dict[str, ParameterEntry | None] = field(default_factory=dict)
    adds: dict[str, AddedEntry] = field(default_factory=dict)
    ranks: list[int] | None = None
    dtypes: list[str] | None = None
    features: dict[str, Expression] = field(default_factory=dict)
    rules: dict[str, Rule] = field(default_factory=dict)
    shares: dict[str, Expression] = field(default_factory=dict)
    examples: list[tuple[ExampleEntry, Place]] = field(default_factory=list)
    written: list[tuple[Expression, Place]] = field(default_factory=list)
    written_rules: list[Rule] = field(default_factory=list)  # with those that `only` keeps to other APIs
    parameter_places: dict[str, Place] = field(default_factory=dict)

    @property
    def key(self) -> str:
        return f"{self.source} -> {self.target}"

    @cached_property
    def definitions(self) -> dict[str, Callable[[Any], Any]]:
        """The features and constants that the specs write. Read it only once they are loaded."""
        constants = self.operator.constants | self.operator.apis[self.source]
        fixed = {name: partial(_constant, value) for name, value in constants.items()}
        fixed |= {name: partial(_of_version, each) for name, each in self.operator.version_features.items()}
        return {
            name: each.compiled for name, each in (self.operator.features | self.features).items()
        } | fixed

    @cached_property
    def faults(self) -> list[Rule]:
        """Those of the operator that hold for this API. Read it only once the specs are loaded."""
        return [rule for rule in self.operator.faults.values() if rule.is_for(self)]

    def is_shared(self, rule: Rule, features: Scope) -> bool:
        """Whether it is a fault that the target has too, so that it makes no difference."""
        return rule.id in self.shares and self.shares[rule.id].holds(features) is True

    def rule(self, rule_id: str) -> Rule:
        return self.rules.get(rule_id) or self.operator.faults[rule_id]


def _constant(value: Any, _: object) -> Any:
    return value


def _of_version(versions: str, features: Any) -> bool:
    return is_among(features.version, versions)


@dataclass
class Framework:
    """The source or a target. `recorded` and `signatures` are a snapshot, for work that runs nothing."""

    name: str
    spec: FrameworkSpec
    folder: Path
    signatures: dict[str, Signature] = field(default_factory=dict)
    recorded: str | None = None

    def environment(self, device: str | None = None, mode: str | None = None) -> Environment:
        default_mode = next(iter(self.spec.modes))
        return Environment(self.spec.title, self.recorded, device or self.spec.device, mode or default_mode)

    def was_tested_on(self, environment: Environment) -> bool:
        return any(map(environment.is_on, (self.spec.device, *self.spec.other_devices)))

    def tested_instead(self, environment: Environment) -> str | None:
        """The versions that the specs were tested with on that device, unless this is one of them."""
        device = next(filter(environment.is_on, self.spec.other_devices), None)
        versions = self.spec.other_devices[device] if device else self.spec.versions
        if environment.is_among(versions):
            return None
        return f"{environment.framework} {versions}" + (f" on {device}" if device else "")
