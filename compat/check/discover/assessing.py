"""Judges cases that the search has not seen, as `check` would with the proposals in the spec."""

from collections import Counter
from collections.abc import Iterable

from compat.check.discover.observing import cause_of
from compat.check.discover.proposals import Proposal, merged_terms, rules_of
from compat.check.judge import judge
from compat.check.session import Setting
from compat.check.trial import Trial
from compat.spec.model import Mapping, Rule


def assess(
    setting: Setting, mapping: Mapping, proposals: list[Proposal], trials: Iterable[Trial]
) -> tuple[int, int]:
    """Fills in the proposals' counts. Returns the unexplained trials without and with the confirmed ones."""
    by_rule = {each.rule: each for each in proposals if each.rule}
    rules = _with(setting, mapping, proposals)
    unexplained, missed = [], Counter[str]()
    for before in trials:
        after = rejudged(setting, mapping, before, rules)
        news = [
            new for old, new in zip(before.differences, after.differences, strict=True) if not old.explained
        ]
        missed.update({cause_of(each) for each in news if not each.explained})
        unexplained += [before] if news else []
        for rule, proposal in by_rule.items():
            proposal.inside += rule in after.inside
            proposal.hits += any(rule in each.rules for each in after.differences)
            proposal.explains += any(rule in each.rules and each.explained for each in news)
            proposal.disproved |= rule in after.disproved
    for proposal in proposals:
        proposal.misses = missed[cause_of(proposal.difference)]
    rules = _with(setting, mapping, [each for each in proposals if each.confirmed])
    return len(unexplained), sum(
        not rejudged(setting, mapping, each, rules).explained for each in unexplained
    )


def _with(setting: Setting, mapping: Mapping, proposals: list[Proposal]) -> list[Rule]:
    rules = [*setting.rules(mapping), *rules_of(mapping, merged_terms(proposals))]
    return list({rule.id: rule for rule in rules}.values())  # a new list of dtypes replaces the old one


def rejudged(setting: Setting, mapping: Mapping, trial: Trial, rules: list[Rule]) -> Trial:
    again = Trial(trial.case, trial.target_call, trial.state, trial.source, trial.target, trial.gradients)
    judge(again, setting.features(mapping, trial.case), rules)
    return again
