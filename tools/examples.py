"""Stores the smallest case of each rule beside the specs, so that every run reproduces every rule.

A stored case stays as long as it shows its rule, or the rule is for another version, device or mode.
"""

import json
from itertools import groupby

import click

from compat.cases.examples import examples_path, stored_examples
from compat.check.lanes import Lanes
from compat.check.options import Options
from compat.check.results import MappingResult
from compat.check.runner import Shrinking, check_mappings, run_shrinking
from compat.check.session import Session
from compat.cli.options import progress_bar, shared_options
from compat.files import write_atomically
from compat.spec.schema import FORMAT_VERSION


def updated_examples(session: Session, job: tuple[str, list[Shrinking], bool]) -> dict[str, dict[str, object]]:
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
    kept |= {task.cause: run_shrinking(session, task).case for task in found if task.cause not in kept}
    return {rule: {"target": mapping.target, "rule": rule} | kept[rule].to_json() for rule in sorted(kept)}


def _found(result: MappingResult) -> list[Shrinking]:
    return [Shrinking(result.mapping.key, each.trial, each.cause) for each in result.findings if each.explained]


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
        examples = lanes.map(updated_examples, [(each.mapping.key, _found(each), afresh) for each in results])
        folder = session.catalog.target_folders[-1]
        for path, group in groupby(zip(results, examples, strict=True), lambda p: examples_path(folder, p[0].mapping)):
            records = [record for _, by_rule in group for record in by_rule.values()]
            if records:
                write_atomically(path, "".join(f"{json.dumps(r)}\n" for r in [{"version": FORMAT_VERSION}, *records]))
            else:
                path.unlink(missing_ok=True)
    for each in results:
        for rule in each.stale:
            click.echo(f"No case shows {rule.id} of {each.mapping.key}.")


if __name__ == "__main__":
    main()
