"""One difference on a page: its words, and its example's results side by side."""

import re
from dataclasses import dataclass

import numpy as np

from compat.check.pages.evidence import Topic
from compat.check.trial import Difference, Trial
from compat.report.pages import words
from compat.report.pages.templating import listed, text
from compat.spec.model import Mapping, Rule
from compat.tensors import plain_values

MAX_VALUES = 8
MAX_MESSAGE = 240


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
    def sign(self) -> str:
        return words.sign(self.topic.kinds)

    @property
    def effect(self) -> str:
        kind, example = self.topic.kinds[0], self.topic.example
        backward = example.backward if example else bool(self.rule and self.rule.needs_backward)
        effect = words.EFFECTS[kind] + (" in the backward pass" if backward and kind != "gradient" else "")
        return (
            f"{effect}, fault in {text(self.names['source'])}"
            if self.rule and self.rule.role == "fault"
            else effect
        )

    @property
    def heading(self) -> str:
        return f"{self.number}. {self.effect} ({f'`{self.rule.id}`' if self.rule else 'unexplained'})"

    @property
    def anchor(self) -> str:
        return "#" + re.sub(r"[^\w -]", "", self.heading.lower()).replace(" ", "-")

    @property
    def map_file(self) -> str:
        name = re.sub(r"[^\w-]", "-", self.topic.cause)
        return f"maps/{self.mappings[0].operator.name}-{name}-{self.number}.svg"

    @property
    def note(self) -> str:
        return text(self.rule.note) if self.rule else "No rule of the specs explains this difference yet."

    @property
    def condition(self) -> str:
        if not self.rule:
            return "Not known."
        clause = words.clause(self.rule)
        return f"{'Unless' if self.rule.holds else 'When'} {clause}." if clause else "Always."

    @property
    def departs(self) -> str:
        example = self.topic.example
        if not (example and example.difference and example.trial.measured):
            return ""
        sides = [text(self.names[side]) for side in example.difference.departs]
        if example.difference.kind in ("refuses", "accepts", "crash", "timeout"):
            return ""
        return f"{listed(sides)}." if sides else "Neither side; the oracle allows both results."

    @property
    def comparison(self) -> str:
        """The example's inputs, and each side's result or error."""
        assert self.topic.example and self.topic.example.difference
        trial, difference = self.topic.example.trial, self.topic.example.difference
        rows = [(name, _tensor(array)) for name, array in trial.case.tensors.items()]
        if trial.measured:
            rows += _results(trial, difference, self.names)
        width = max(len(label) for label, _ in rows) + 2
        return "\n".join(f"{label:{width}}{content}" for label, content in rows)


def _results(trial: Trial, difference: Difference, names: dict[str, str]) -> list[tuple[str, str]]:
    part = {"output": "", "indices": " indices"}.get(difference.part, f" gradient of {difference.part}")
    start = _first_shown(difference)
    rows = []
    for side in ("source", "target"):
        run = getattr(trial, side)
        outcome = getattr(run, difference.phase)
        if not outcome:
            continue
        if not outcome.computed:
            message = outcome.message[:MAX_MESSAGE] + " ..." * (len(outcome.message) > MAX_MESSAGE)
            rows.append((names[side], f"crash: {message}" if outcome.status == "crash" else message))
            continue
        gradients = [parameter for parameter, _ in trial.gradients]
        at = (
            gradients.index(difference.part) if difference.part in gradients else difference.part == "indices"
        )
        rows.append((names[side] + part, _tensor(outcome.outputs[min(at, len(outcome.outputs) - 1)], start)))
    oracle = trial.oracle.get(difference.part)
    if difference.mask is not None and oracle is not None and oracle.shape == difference.mask.shape:
        with np.errstate(all="ignore"):
            rows.append(("Oracle" + part, _tensor(oracle.astype(trial.arrays(difference)[0].dtype), start)))
    return rows


def _first_shown(difference: Difference) -> int:
    """A long result is shown from its first differing element."""
    first = 0 if difference.mask is None else int(np.argmax(difference.mask.ravel()))
    return first if first >= MAX_VALUES else 0


def _tensor(array: np.ndarray, start: int = 0) -> str:
    shown = [repr(value) for value in plain_values(array.ravel()[start : start + MAX_VALUES])]
    values = ["..."] * (start > 0) + shown + ["..."] * (array.size > start + MAX_VALUES)
    return f"{array.dtype.name} {array.shape}" + (f": {' '.join(values)}" if values else "")
