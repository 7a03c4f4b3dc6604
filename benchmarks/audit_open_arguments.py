"""How often an audit loses a finding when it cannot resolve some of the call's arguments.

An unresolved argument may have the value that gave the finding, so such a call must not be `same`.
"""

import random
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

import click
import numpy as np

from benchmarks.audit_misses import calls
from compat.audit.answers import Answerer
from compat.audit.questions import Way, anonymous
from compat.audit.scan.values import Unknown
from compat.check.options import Options
from compat.spec.calls import Ref


def opened(given: dict[str, Any], source: random.Random) -> Iterator[dict[str, Any]]:
    """Each argument alone, half of them, and all."""
    names = [name for name, value in given.items() if value is not None and not isinstance(value, Ref)]
    choices = [*([name] for name in names), source.sample(names, len(names) // 2), names]
    for chosen in dict.fromkeys(map(frozenset, filter(None, choices))):
        yield {name: Unknown(name) if name in chosen else value for name, value in given.items()}


@click.command(help=__doc__)
@click.argument("apis", nargs=-1)
@click.option("--seed", default=0, show_default=True)
@click.option("--calls", "count", default=80, show_default=True, help="For each API.")
@click.option("--run/--no-run", default=False, show_default=True, help="The kind of audit.")
def main(apis: tuple[str, ...], seed: int, count: int, run: bool) -> None:
    source, asked, lost = random.Random(seed), 0, Counter[str]()
    with Answerer(Options(jobs=1, seed=seed), run) as answerer, np.errstate(all="ignore"):
        answerer.start()
        session = answerer.session
        for api in dict.fromkeys(each.source for each in session.catalog.select(apis) if each.target):
            for given, _ in islice(calls(session, api, source), count):
                found = answerer.answer(api, [Way(given)], advise=False)
                for vaguer in opened(given, source) if found.rules else ():
                    asked += 1
                    if answerer.answer(api, anonymous([Way(vaguer)]), advise=False).verdict == "same":
                        lost[found.rules[0]] += 1
    click.echo(f"{lost.total()} of {asked} calls are the same.")
    for rule, times in lost.most_common():
        click.echo(f"{times:6}  {rule}")


if __name__ == "__main__":
    main()
