"""What the specs alone say about a call, for a target that does not run here."""

from compat.cases.case import Case
from compat.check.expectation import element_features, expect
from compat.check.judge import rule_phase
from compat.check.trial import Difference, Trial
from compat.spec.calls import Call
from compat.spec.features import Features
from compat.spec.model import Rule


def predict(features: Features, rules: list[Rule]) -> list[tuple[Rule, bool | None]]:
    """The rules whose condition holds (True) or may hold (None)."""
    predictions = []
    for rule in rules:
        answers = [each.holds(features) for each in (rule.when, rule.where) if each]
        if False not in answers:
            predictions.append((rule, None if None in answers else True))
    return predictions


def documented_trial(case: Case, target_call: Call, features: Features, rules: list[Rule]) -> Trial:
    """A call that no rule speaks against was not run either, so it is `unavailable`, never `same`."""
    if expected := expect(features):
        features.elements = element_features(expected, features.get("dims", 1), None)
    differences = [
        Difference(kind, rule_phase(rule, kind), message=rule.note, rules=[rule.id], explained=True)
        for rule, holds in predict(features, [rule for rule in rules if rule.role != "fault"])
        for kind in rule.kinds[:1]
        if holds
        and (kind == "accepts") == bool(features.get("invalid"))
        and (case.backward or not rule.needs_backward)
    ]
    inside = [rule for each in differences for rule in each.rules]
    state = "differs" if differences else "unavailable"
    return Trial(case, target_call, state, differences=differences, inside=inside, measured=False)  # type: ignore[arg-type]
