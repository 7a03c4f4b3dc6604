"""What was run for one operator's page."""

from dataclasses import dataclass, field

from compat.check.trial import Difference, Trial
from compat.spec.calls import Call
from compat.spec.schema import KINDS


@dataclass(frozen=True)
class Listing:
    """A script and what it did. `printed` is None if it could not be run here."""

    code: str
    printed: str | None = None
    error: str = ""
    died: str = ""

    @property
    def succeeded(self) -> bool:
        return self.printed is not None and not (self.error or self.died)


@dataclass(frozen=True)
class Cure:
    """A call of another counterpart, or of the fallback, which gave PyTorch's result on the example."""

    call: Call
    listing: Listing | None


@dataclass
class Example:
    mapping: str  # its key
    trial: Trial
    cause: str | None = None  # None for an example of plain use
    source: Listing | None = None
    target: Listing | None = None
    cure: Cure | None = None
    invalid: bool = False  # by the specs, PyTorch refuses the call
    corrupts: bool = False  # PyTorch writes outside its memory, so what it does varies from run to run

    @property
    def difference(self) -> Difference | None:
        """The most harmful one of its cause."""
        if not self.cause:
            return None
        return min(self.trial.causes()[self.cause], key=lambda each: KINDS.index(each.kind))

    @property
    def backward(self) -> bool:
        return bool(self.difference and self.difference.phase == "backward")

    @property
    def baseless(self) -> bool:
        """Whether the target made values from an empty input, which may be whatever its memory held."""
        accepted = self.difference and self.difference.kind == "accepts" and not self.backward
        outputs = self.trial.target.forward.outputs if accepted and self.trial.target else ()
        return self.trial.case.input.size == 0 and any(each.size for each in outputs)

    @property
    def astray(self) -> bool:
        """Whether a script fails where its call was computed, or the reverse, and so proves nothing."""
        for script, run in ((self.source, self.trial.source), (self.target, self.trial.target)):
            outcome = run and ((self.backward and run.backward) or run.forward)
            if script and outcome and script.printed is not None and script.succeeded != outcome.computed:
                return True
        return False


@dataclass(frozen=True)
class Trap:
    """`wrong` kept PyTorch's arguments and differs. `right` is the translation, and agrees."""

    parameters: tuple[str, ...]  # of the target
    positional: bool
    wrong: Trial
    right: Trial


@dataclass(frozen=True)
class SizeMap:
    """`cells[row][column]` is the outcome for `values[row]` and `lengths[column]`."""

    parameter: str
    values: tuple[float, ...]
    lengths: tuple[int, ...]
    cells: tuple[tuple[str, ...], ...]
    call: str  # with `p` for the parameter's value
    tensor: str  # the input's dtype and shape, with `n` for the length


@dataclass
class Topic:
    """One difference, which several mappings of the operator may share."""

    mappings: list[str]
    cause: str
    explained: bool
    kinds: list[str]
    example: Example | None  # None for a rule that no case reproduced
    size_map: SizeMap | None = None


@dataclass
class Evidence:
    operator: str
    topics: list[Topic] = field(default_factory=list)
    plain: dict[str, Example] = field(default_factory=dict)  # by mapping, as the two below
    traps: dict[str, list[Trap]] = field(default_factory=dict)
    probes: dict[str, list[Trial]] = field(default_factory=dict)  # one call in each dtype
    missing: list[Example] = field(default_factory=list)  # for source APIs that nothing runs for

    @property
    def examples(self) -> list[Example]:
        return [*self.plain.values(), *self.missing, *(each.example for each in self.topics if each.example)]
