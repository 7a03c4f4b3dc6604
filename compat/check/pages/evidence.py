"""What was run for one operator's page."""

from dataclasses import dataclass, field

from compat.check.trial import Difference, Trial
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
    """The fallback's call, which gave PyTorch's result on the example."""

    call: str
    listing: Listing | None


@dataclass
class Example:
    mapping: str  # its key
    trial: Trial
    cause: str | None = None  # None for an example of plain use
    source: Listing | None = None
    target: Listing | None = None
    cure: Cure | None = None

    @property
    def difference(self) -> Difference | None:
        """The most harmful one of its cause."""
        if not self.cause:
            return None
        return min(self.trial.causes()[self.cause], key=lambda each: KINDS.index(each.kind))

    @property
    def backward(self) -> bool:
        return bool(self.difference and self.difference.phase == "backward")


@dataclass(frozen=True)
class Trap:
    """`wrong` kept PyTorch's arguments and differs. `right` is the translation, and agrees."""

    parameters: tuple[str, ...]  # of the target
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
