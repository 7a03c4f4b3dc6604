"""What a spec file may hold. The docstrings and descriptions become the JSON Schema for editors."""

import ast
import re
from contextlib import suppress
from typing import Annotated, Any, Literal, get_args

from packaging.specifiers import SpecifierSet
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    TypeAdapter,
    ValidationError,
    WithJsonSchema,
)

from compat.errors import suggestion
from compat.spec.expression import Expression, expression
from compat.tensors import DTYPES

FORMAT_VERSION = 1

Kind = Literal[
    "values", "indices", "ties", "gradient", "shape", "dtype", "crash", "timeout", "refuses", "accepts"
]
KINDS: tuple[str, ...] = get_args(Kind)  # the most harmful first


def _expression(value: Any) -> Expression:
    if isinstance(value, list | dict):
        raise ValueError("expected an expression; put it in quotes")
    return expression(value if isinstance(value, str) else repr(value))


def _choices(value: Any) -> tuple[Expression, ...]:
    whole = _expression(value)
    tree = ast.parse(whole.text, mode="eval").body
    return (
        tuple(expression(ast.unparse(item)) for item in tree.elts)
        if isinstance(tree, ast.Tuple)
        else (whole,)
    )


def _flag_or_choices(value: Any) -> bool | tuple[Expression, ...]:
    with suppress(ValidationError):
        return TypeAdapter(bool).validate_python(value)
    return _choices(value)


def _listed(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


def _dtype(name: str) -> str:
    if name not in DTYPES:
        raise ValueError(f"there is no dtype {name}.{suggestion(name, DTYPES)}")
    return name


def _devices(names: list[str]) -> list[str]:
    for name in names:
        if re.search(r"[\s,]", name):
            raise ValueError(f"{name!r} is not one device; write several as a list, such as [CPU, GPU]")
    return names


def version_ranges(text: str) -> list[SpecifierSet]:
    return [SpecifierSet(each) for each in text.split(" or ")]


def _versions(text: str) -> str:
    version_ranges(text)
    return text


def _format_version(number: int) -> int:
    if number > FORMAT_VERSION:
        raise ValueError(f"this opparity reads format {FORMAT_VERSION}; upgrade it to read format {number}")
    if number < FORMAT_VERSION:
        raise ValueError(f"there is no format {number}; write {FORMAT_VERSION}")
    return number


def _one_or_many(item: dict[str, Any]) -> WithJsonSchema:
    return WithJsonSchema({"anyOf": [item, {"type": "array", "items": item}]})


SCALAR = WithJsonSchema({"type": ["string", "number", "boolean", "null"]})
Expr = Annotated[Expression, PlainValidator(_expression), SCALAR]
Choices = Annotated[tuple[Expression, ...], PlainValidator(_choices), SCALAR]
FlagOrChoices = Annotated[bool | tuple[Expression, ...], PlainValidator(_flag_or_choices), SCALAR]
Names = Annotated[list[str], BeforeValidator(_listed), _one_or_many({"type": "string"})]
Kinds = Annotated[list[Kind], BeforeValidator(_listed), _one_or_many({"enum": list(KINDS)})]
Dtype = Annotated[str, AfterValidator(_dtype), WithJsonSchema({"enum": list(DTYPES)})]
Versions = Annotated[str, AfterValidator(_versions)]
FormatVersion = Annotated[int, AfterValidator(_format_version)]


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class RuleEntry(Model):
    note: str = Field(description="One plain sentence on what happens.")
    words: str | None = Field(None, description="The condition as a clause; {name} stands for a feature.")
    versions: Versions | None = Field(None, description="Such as '>=2.8'.")
    source_versions: Versions | None = Field(None, description="The versions of PyTorch that it holds with.")
    devices: Annotated[Names, AfterValidator(_devices)] | None = None
    modes: Names | None = None
    only: Names | None = Field(None, description="Globs of the source or target APIs that it holds for.")
    message: Names | None = Field(None, description="Text that the target's error must contain; any one.")
    code: int | str | None = Field(None, description="The target's error code, to show with the note.")
    imprecise: str | None = Field(None, description="Why the precision cannot reach 90%.")


class LimitEntry(RuleEntry):
    """The target refuses a call for which `holds` is false."""

    holds: Expr


class UnavailableEntry(RuleEntry):
    """The target has no kernel for calls inside `when`."""

    when: Expr | None = None


class DifferenceEntry(RuleEntry):
    """Calls inside `when` differ in the way that `kind` names."""

    kind: Kinds
    when: Expr | None = Field(None, description="A condition on the call.")
    where: Expr | None = Field(None, description="A condition on each output element.")
    gives: Expr | None = Field(None, description="What the target returns at those elements.")
    within: Expr | None = Field(None, description="The largest error that the rule excuses.")
    gradient_gives: Expr | None = Field(None, description="`gives` for the gradient of the first input.")
    gradient_within: Expr | None = Field(None, description="`within` for the gradient of the first input.")
    as_if: dict[str, Expr] | None = Field(None, description="Oracle arguments that give the target's result.")
    non_finite: Expr | None = Field(None, description="A condition under which inf and NaN are allowed too.")
    beside: Names | None = Field(None, description="Faults; it holds only where one makes PyTorch wrong too.")
    part: Names | None = Field(None, description="output, indices, or the input whose gradient differs.")
    phase: Literal["forward", "backward"] | None = None
    alone: bool = Field(False, description="For a fault: PyTorch runs each call inside `when` alone.")


class ParameterEntry(Model):
    """How one argument is passed to the target."""

    to: str | None = Field(None, description="The target's name for it.")
    value: Expr | None = Field(None, description="What to pass; `default` leaves it out.")
    dropped: bool = Field(False, description="Never passed, because another argument carries it.")
    note: str | None = None


def _parameter(value: Any) -> Any:
    return {"to": value} if isinstance(value, str) else value


Passed = Annotated[ParameterEntry, BeforeValidator(_parameter, json_schema_input_type=ParameterEntry | str)]


class AddedEntry(Model):
    """An argument that only the target has."""

    value: Expr
    note: str | None = None


class TensorEntry(Model):
    shape: list[int]
    dtype: Dtype = "float32"
    values: list[int | float | Literal["nan", "inf", "-inf"]] | None = None


class ExampleEntry(Model):
    """A call that every run includes."""

    call: str
    tensors: dict[str, TensorEntry]
    backward: bool = True


class Terms(Model):
    """What a file, a fragment or one mapping says about the target."""

    version: FormatVersion = FORMAT_VERSION
    include: Names = []
    without: Names = Field([], description="Ids of inherited rules that do not hold here.")
    parameters: dict[str, Passed | None] = {}
    adds: dict[str, AddedEntry] = {}
    ranks: list[int] | None = None
    dtypes: list[Dtype] | None = None
    features: dict[str, Expr] = {}
    requires: dict[str, LimitEntry] = {}
    differences: dict[str, DifferenceEntry] = {}
    unavailable: dict[str, UnavailableEntry] = {}
    shares: dict[str, Expr] = Field(
        {}, description="Faults of PyTorch, and the calls in which it has them too."
    )
    examples: list[ExampleEntry] = []


class MappingEntry(Terms):
    source: str
    target: str | None
    inherit: bool = Field(True, description="Whether the terms of the file hold for this mapping.")
    note: str | None = None


class TargetSpec(Terms):
    """The mappings of one operator to one target."""

    op: str | None = None
    mappings: list[MappingEntry]


class FactorEntry(Model):
    """The values of one parameter or helper, each a comma-separated list of expressions."""

    usual: Choices
    odd: Choices = ()
    invalid: Choices = ()
    last_resort: Expr | None = Field(None, description="For when an earlier, invalid choice leaves no value.")
    picks_kernel: FlagOrChoices = Field(
        False, description="The choices that have code of their own, or true for the usual ones."
    )
    steady: Expr | None = Field(None, description="The choice under which 16-bit rounding can do the least.")

    @property
    def kernel_choices(self) -> tuple[Expression, ...]:
        return self.usual if self.picks_kernel is True else self.picks_kernel or ()

    @property
    def expressions(self) -> list[Expression]:
        single = filter(None, (self.last_resort, self.steady))
        return [*self.kernel_choices, *self.usual, *self.odd, *self.invalid, *single]


class FillEntry(Model):
    """How to make one tensor."""

    shape: Expr
    dtype: Expr
    fill: Expr


class OperatorSpec(Model):
    """One PyTorch operator: its APIs, features, domain and oracle."""

    version: FormatVersion = FORMAT_VERSION
    include: Names = []
    op: str | None = None
    title: str | None = None
    oracle: str | None = None
    apis: dict[str, dict[str, Any]] = Field({}, description="Each API, with the features that it fixes.")
    constants: dict[str, Any] = {}
    version_features: dict[str, Versions] = Field({}, description="Each is true with these PyTorch versions.")
    features: dict[str, Expr] = {}
    refuses: dict[str, Expr] = Field({}, description="Why PyTorch refuses a call; the first that holds.")
    faults: dict[str, DifferenceEntry] = Field({}, description="Where PyTorch is the side that is wrong.")
    unsafe: Expr | None = Field(None, description="Calls that corrupt PyTorch's memory, and so run alone.")
    domain: dict[str, FactorEntry] = {}
    tensors: dict[str, FillEntry] = {}
    gradients: Names = []
    examples: list[ExampleEntry] = []


class FrameworkSpec(Model):
    """A framework: how to start its worker and how to write a script for it."""

    version: FormatVersion = FORMAT_VERSION
    title: str
    worker: list[str] | None = Field(None, description="A command; may use {python}, {workers}, {specs}.")
    about: str = ""
    versions: Versions | None = Field(None, description="The versions that its specs were tested with.")
    package: str | None = Field(None, description="The Python distribution that has its version.")
    backward: bool = Field(True, description="Whether it computes gradients.")
    identity: bool = Field(False, description="Maps every API that has no spec to the API of the same name.")
    device: str = "CPU"
    other_devices: dict[str, Versions] = Field(
        {}, description="Further devices that its specs were tested on, and with which versions."
    )
    modes: dict[str, int] = Field(
        {"eager": 400}, description="Default cases for each mode; first is default."
    )
    install: str = Field("", description="The command that installs it.")
    fallback: str | None = Field(None, description="A target to offer where this one differs.")
    link: str | None = Field(None, description="A Jinja template for the address of an API's page.")
    language: str = "python"
    script: str | None = Field(None, description="A Jinja template for a script that runs one call.")
