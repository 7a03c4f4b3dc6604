"""Stores the smallest case of each rule beside the specs, so that every run reproduces every rule.

A stored case stays as long as it shows its rule, or the rule is for another version, device or mode.
"""

import json
from itertools import groupby

import click
import numpy as np

from compat.cases.examples import examples_path, stored_examples
from compat.cases.generator import Generator
from compat.check.expectation import element_features, expect
from compat.check.lanes import Lanes
from compat.check.options import Options
from compat.check.results import MappingResult
from compat.check.runner import Shrinking, check_mappings, run_shrinking
from compat.check.session import Session
from compat.cli.options import progress_bar, shared_options
from compat.files import write_atomically
from compat.spec.expression import Undefined
from compat.spec.features import Features
from compat.spec.functions import truth
from compat.spec.model import Rule
from compat.spec.schema import FORMAT_VERSION

SEARCHED_CASES = 30_000
MAX_SEARCHED_ELEMENTS = 2000


def updated_examples(
    session: Session, job: tuple[str, list[Shrinking], bool]
) -> dict[str, dict[str, object]]:
    key, found, afresh = job
    mapping = session.catalog.by_key[key]
    known, active = {*mapping.rules, *mapping.operator.faults}, {r.id for r in session.setting.rules(mapping)}
    stored = [(rule, case) for rule, case in stored_examples(session.catalog, mapping) if rule in known]
    trials = session.run(mapping, [case for _, case in stored])
    kept = {
        rule: trial.case
        for (rule, _), trial in zip(stored, trials, strict=True)
        if rule not in active or (rule in trial.causes() and not afresh)
    }
    shrunk = {task.cause: run_shrinking(session, task) for task in found if task.cause not in kept}
    # PyTorch aborts by chance, so such a case would not show its rule on every run.
    kept |= {rule: trial.case for rule, trial in shrunk.items() if not (trial.source and trial.source.died)}
    return {rule: {"target": mapping.target, "rule": rule} | kept[rule].to_json() for rule in sorted(kept)}


def missing_examples(session: Session, job: tuple[str, list[str]]) -> list[Shrinking]:
    """Searches far more cases than a run has for rare rules, and runs only those inside a condition."""
    key, rule_ids = job
    mapping = session.catalog.by_key[key]
    generator = Generator(mapping, session.setting.source_signatures[mapping.source], 1, SEARCHED_CASES)
    wanted, found = [mapping.rule(each) for each in rule_ids], []
    for index in range(SEARCHED_CASES):
        if not wanted:
            break
        case = generator.case(index)
        features = session.setting.features(mapping, case)
        if case.input.size <= MAX_SEARCHED_ELEMENTS and any(_may_show(rule, features) for rule in wanted):
            trial = session.run(mapping, [case])[0]
            found += [Shrinking(key, trial, rule.id) for rule in wanted if rule.id in trial.causes()]
            wanted = [rule for rule in wanted if rule.id not in trial.causes()]
    return found


def _may_show(rule: Rule, features: Features) -> bool:
    with np.errstate(all="ignore"):
        if rule.when and rule.when.holds(features) is False:
            return False
        if not rule.where:
            return True
        if not (expected := expect(features)):
            return False
        features.elements = element_features(expected, features.get("dims", 1), None)
        try:
            return bool(np.any(truth(rule.where(features))))
        except Undefined:
            return True


def _found(result: MappingResult) -> list[Shrinking]:
    return [
        Shrinking(result.mapping.key, each.trial, each.cause) for each in result.findings if each.explained
    ]


@click.command(help=__doc__)
@click.argument("operators", nargs=-1)
@click.option("--afresh", is_flag=True, help="Replace the stored cases too.")
@shared_options()
def main(operators: tuple[str, ...], afresh: bool, options: Options) -> None:
    session = Session(options)
    chosen = {each.operator.name for each in session.catalog.select(operators)}
    mappings = [each for each in session.catalog.mappings if each.operator.name in chosen and each.target]
    with Lanes(session) as lanes, progress_bar() as progress:
        results = check_mappings(lanes, mappings, progress, shrinking=False).mappings
        stale = [(each.mapping.key, [rule.id for rule in each.stale]) for each in results]
        found = [
            _found(each) + rare
            for each, rare in zip(results, lanes.map(missing_examples, stale), strict=True)
        ]
        jobs = [(each.mapping.key, tasks, afresh) for each, tasks in zip(results, found, strict=True)]
        examples = lanes.map(updated_examples, jobs)
        folder = session.catalog.target_folders[-1]
        for path, group in groupby(
            zip(results, examples, strict=True), lambda p: examples_path(folder, p[0].mapping)
        ):
            records = [record for _, by_rule in group for record in by_rule.values()]
            if records:
                write_atomically(
                    path, "".join(f"{json.dumps(r)}\n" for r in [{"version": FORMAT_VERSION}, *records])
                )
            else:
                path.unlink(missing_ok=True)
    for (key, rule_ids), tasks in zip(stale, found, strict=True):
        for rule_id in sorted({*rule_ids} - {task.cause for task in tasks}):
            click.echo(f"No case shows {rule_id} of {key}.")


if __name__ == "__main__":
    main()
