"""One difference on a page: its words, and its example's results side by side."""

import re
import textwrap
from dataclasses import dataclass

import numpy as np

from compat.backends.worker import UPSTREAM
from compat.check.pages.evidence import Example, Topic
from compat.check.pages.listings import without_folders
from compat.check.trial import Difference
from compat.report.pages import words
from compat.report.pages.templating import LINE, listed, text
from compat.report.pages.versions import scope
from compat.report.wording import SILENT_KINDS
from compat.spec.model import Mapping, Rule, starts_with_phrase
from compat.tensors import plain_values

MAX_VALUES = 8
MAX_MESSAGE = 260


@dataclass(frozen=True)
class Section:
    number: int
    topic: Topic
    mappings: list[Mapping]
    names: dict[str, str]

    @property
    def rule(self) -> Rule | None:
        return self.mappings[0].rule(self.topic.cause) if self.topic.explained else None

    @property
    def is_fault(self) -> bool:
        return bool(self.rule and self.rule.role == "fault")

    @property
    def sign(self) -> str:
        if not self.topic.example:
            return words.ABSENT
        return words.FAULT if self.is_fault else words.sign(self.topic.kinds)

    @property
    def effect(self) -> str:
        kind, example = self.topic.kinds[0], self.topic.example
        if not example:
            return "Not reproduced"
        if self.is_fault:
            return f"Fault in {text(self.names['source'])}"
        # A rule on values or indices may be shown by its gradient, but they differ in the forward pass.
        names_pass = example.backward and kind not in SILENT_KINDS
        return words.EFFECTS[kind] + " in the backward pass" * names_pass

    @property
    def heading(self) -> str:
        return f"{self.number}. {self.effect} ({f'`{self.rule.id}`' if self.rule else 'unexplained'})"

    @property
    def anchor(self) -> str:
        return "#" + re.sub(r"[^\w -]", "", self.heading.lower()).replace(" ", "-")

    @property
    def map_file(self) -> str:
        name = re.sub(r"[^\w-]", "-", self.topic.cause)
        return f"maps/{self.mappings[0].operator.name}-{name}.svg"

    @property
    def note(self) -> str:
        return text(self.rule.note) if self.rule else "No rule of the specs explains this difference yet."

    @property
    def when(self) -> str:
        return words.clause(self.rule) if self.rule and not self.rule.holds else ""

    @property
    def comma(self) -> str:
        return "," * starts_with_phrase(self.when)

    @property
    def requirement(self) -> str:
        """Of a limit whose note has not said it all."""
        return words.clause(self.rule) if self.rule and self.rule.holds and not self.rule.implicit else ""

    @property
    def summary(self) -> str:
        """The note, after its condition if that is in words."""
        return (
            f"*When{self.comma} {self.when}:*<br>{self.note}"
            if self.when and self.rule and self.rule.words
            else self.note
        )

    @property
    def scope(self) -> str:
        return scope(self.rule) if self.rule else ""

    @property
    def compared(self) -> str:
        """What the rows of the comparison hold."""
        assert self.topic.example and self.topic.example.difference
        difference = self.topic.example.difference
        if difference.phase == "backward":
            tensors = dict(self.topic.example.trial.gradients)
            return f"the gradient of `{tensors.get(difference.part) or next(iter(tensors.values()))}`"
        return "the indices" if difference.part == "indices" else "the output"

    @property
    def departs(self) -> str:
        example = self.topic.example
        if not (example and example.difference and example.trial.measured):
            return ""
        if self.is_fault:
            return f"{text(self.names['source'])}."
        sides = [text(self.names[side]) for side in example.difference.departs]
        if example.difference.kind in ("refuses", "accepts", "crash", "timeout"):
            return ""
        return f"{listed(sides)}." if sides else "neither side; the oracle allows both results."

    @property
    def comparison(self) -> str:
        """The example's inputs, and each side's result or error."""
        assert self.topic.example and self.topic.example.difference
        trial, difference = self.topic.example.trial, self.topic.example.difference
        rows = [(name, _tensor(array)) for name, array in trial.case.tensors.items()]
        if trial.measured:
            if difference.phase == "backward" and trial.source:
                output = trial.source.forward.outputs[0]
                rows.append(("upstream", _tensor(np.resize(UPSTREAM, output.shape).astype(output.dtype))))
            rows += _results(self.topic.example, difference, self.names)
        width = max(len(label) for label, _ in rows) + 2
        return "\n".join(
            textwrap.fill(
                f"{label:{width}}{content}", LINE, subsequent_indent=" " * width, break_on_hyphens=False
            )
            for label, content in rows
        )


def _results(example: Example, difference: Difference, names: dict[str, str]) -> list[tuple[str, str]]:
    trial, start = example.trial, 0 if example.corrupts else _first_shown(difference)
    rows = []
    for side in ("source", "target"):
        run = getattr(trial, side)
        outcome = getattr(run, difference.phase)
        if side == "source" and example.corrupts:
            rows.append((names[side], "undefined: this call can corrupt its memory"))
            continue
        if not outcome:
            continue
        if not outcome.computed:
            message = textwrap.shorten(
                without_folders(outcome.message), MAX_MESSAGE, placeholder=" ...", break_on_hyphens=False
            )
            rows.append((names[side], f"crash: {message}" if outcome.status == "crash" else message))
            continue
        if example.baseless:
            output = outcome.outputs[0]
            rows.append((names[side], f"{output.dtype.name} {output.shape}, made from no input element"))
            continue
        gradients = [parameter for parameter, _ in trial.gradients]
        at = (
            gradients.index(difference.part) if difference.part in gradients else difference.part == "indices"
        )
        rows.append((names[side], _tensor(outcome.outputs[min(at, len(outcome.outputs) - 1)], start)))
    oracle = trial.oracle.get(difference.part)
    fits = oracle is not None and difference.mask is not None and oracle.shape == difference.mask.shape
    if oracle is not None and fits and not example.corrupts:
        with np.errstate(all="ignore"):
            rows.append(("Oracle", _tensor(oracle.astype(trial.arrays(difference)[0].dtype), start)))
    return rows


def _first_shown(difference: Difference) -> int:
    """A long result is shown from its first differing element."""
    first = 0 if difference.mask is None else int(np.argmax(difference.mask.ravel()))
    return first if first >= MAX_VALUES else 0


def _tensor(array: np.ndarray, start: int = 0) -> str:
    shown = [repr(value) for value in plain_values(array.ravel()[start : start + MAX_VALUES])]
    values = ["..."] * (start > 0) + shown + ["..."] * (array.size > start + MAX_VALUES)
    return f"{array.dtype.name} {array.shape}" + (f": {' '.join(values)}" if values else "")
