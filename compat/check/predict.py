"""What the specs alone say about a call, for a target that does not run here."""

from compat.cases.case import Case
from compat.check.expectation import element_features, expect
from compat.check.judge import rule_phase
from compat.check.trial import Difference, State, Trial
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
    invalid = bool(features.get("invalid"))
    differences = []
    for rule, holds in predict(features, [rule for rule in rules if rule.role in ("limit", "difference")]):
        kind = rule.kinds[0]
        # A broken limit is told even where PyTorch refuses too: its error code is what the user asks for.
        applies = rule.role == "limit" or (kind == "accepts") == invalid
        if holds and applies and (case.backward or not rule.needs_backward):
            message = _documented_message(rule, invalid)
            differences.append(
                Difference(kind, rule_phase(rule, kind), message=message, rules=[rule.id], explained=True)
            )
    inside = [rule for each in differences for rule in each.rules]
    state: State = "differs" if differences else "unavailable"
    return Trial(case, target_call, state, differences=differences, inside=inside, measured=False)


def _documented_message(rule: Rule, invalid: bool) -> str:
    code = f" Error code {rule.code}." if rule.code else ""
    too = " PyTorch refuses this call too." if invalid and rule.role == "limit" else ""
    return f"Documented, not measured.{code}{too}"
