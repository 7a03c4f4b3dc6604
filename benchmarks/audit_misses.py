"""How often an audit without a trace says `same` of a call that differs on some other input.

Each call has generated arguments. If either kind of audit says `same`, it is run on many more shapes.
"""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any

import click
import numpy as np

from compat.audit.answers import Answerer
from compat.audit.questions import Way
from compat.cases.case import Case
from compat.cases.drawing import draw_case
from compat.cases.generator import Generator
from compat.check.options import Options
from compat.check.session import Session
from compat.check.trial import Trial
from compat.errors import InputError

LONGEST = {1: 5000, 2: 330, 3: 40}  # by the number of axes
TYPICAL = (7, 14, 28, 32, 56, 64, 112, 128, 224, 256, 299, 1024, 4000)
FILLS = ("normal", "normal", "relu", "ties", "negative")
MAX_ELEMENTS = 100_000
THIN, MAX_THIN_OUTPUT = 4, 10_000
DRAWS = 5  # for each shape that is wanted, since PyTorch refuses some
COLUMNS = ("calls", "same", "of those, run on other shapes", "such runs", "calls that differ there")
RANDOM_CASES = range(100_000, 101_000)  # well past the generator's planned ones


def length(source: random.Random, dims: int) -> int:
    top = LONGEST[dims]
    typical = source.choice([each for each in TYPICAL if each <= top])
    return source.choice(
        [source.randint(1, 16), source.randint(1, min(top, 64)), source.randint(1, top), typical]
    )


def calls(session: Session, api: str, source: random.Random) -> Iterator[tuple[dict[str, Any], int]]:
    """Distinct arguments, with the number of axes. Most output sizes are those of real networks."""
    mapping, signature = session.catalog.of_source(api)[0], session.setting.source_signatures[api]
    generator, seen = Generator(mapping, signature, session.options.seed, RANDOM_CASES.stop), set()
    for case, features in map(generator.described_case, RANDOM_CASES):
        if features.get("invalid") or not case.input.size:
            continue
        given, dims = dict(features.given), features["dims"]
        if given.get("size") is not None and source.random() < 0.7:
            given["size"] = tuple(length(source, dims) for _ in range(dims))
        if repr(given) not in seen:
            seen.add(repr(given))
            yield given, dims


def shape(source: random.Random, dims: int) -> tuple[int, ...]:
    sizes, kind = [length(source, dims) for _ in range(dims)], source.random()
    if kind < 0.15:  # thin and long
        sizes = [source.randint(1, 4) for _ in sizes]
        sizes[source.randrange(dims)] = length(source, 1)
    elif kind < 0.4:
        sizes = sizes[:1] * dims
    full = (source.choice([1, 1, 2]), source.choice([1, 2, 3, 4, 8, 17]), *sizes)
    return full if math.prod(full) <= MAX_ELEMENTS else (1, 1, *sizes)


def thin_shapes(source: random.Random, dims: int, longest: int) -> Iterator[tuple[int, ...]]:
    """Every length of one axis, since some differences need an exact one."""
    axis = source.randrange(dims)
    for each in range(1, longest + 1):
        yield 1, 3, *(each if at == axis else THIN for at in range(dims))


def cases(
    session: Session,
    api: str,
    given: dict[str, Any],
    shapes: Iterable[tuple[int, ...]],
    source: random.Random,
    most: int = MAX_ELEMENTS,
) -> Iterator[Case]:
    mapping, signature = session.catalog.of_source(api)[0], session.setting.source_signatures[api]
    for drawn in shapes:
        fixed = {"shape": drawn, "dtype": "float32", "fill": source.choice(FILLS)}
        with suppress(InputError):
            case, features = draw_case(mapping, signature, source, None, given, fixed)
            outputs = math.prod(drawn[:2]) * np.prod(features.get("outputs", 0))
            if not features.get("invalid") and 0 < outputs <= most:
                yield case


def compared(session: Session, api: str, chosen: list[Case]) -> list[Trial]:
    """The cases with a verdict, on the first mapping that runs, as in an audit."""
    for mapping in session.catalog.of_source(api):
        trials = session.run(mapping, chosen)
        if any(each.state != "unavailable" for each in trials):
            computed = (each for each in trials if each.source and each.source.forward.computed)
            return [each for each in computed if each.state in ("same", "differs")]
    return []


@click.command(help=__doc__)
@click.argument("apis", nargs=-1)
@click.option("--seed", default=0, show_default=True)
@click.option("--calls", "count", default=20, show_default=True, help="For each API.")
@click.option("--shapes", default=40, show_default=True, help="For each call.")
@click.option("--lengths", default=0, help="Also run each length up to this one, on one axis.")
def main(apis: tuple[str, ...], seed: int, count: int, shapes: int, lengths: int) -> None:
    options, source = Options(jobs=1, seed=seed), random.Random(seed)
    tally: dict[str, Counter[str]] = defaultdict(Counter)
    with Answerer(options) as measured, Answerer(options, run=False) as predicted, np.errstate(all="ignore"):
        measured.start()
        session, audits = measured.session, {"audit": measured, "audit --no-run": predicted}
        for api in dict.fromkeys(each.source for each in session.catalog.select(apis) if each.target):
            for given, dims in islice(calls(session, api, source), count):
                answers = {
                    name: each.answer(api, [Way(given)], advise=False) for name, each in audits.items()
                }
                agreeing = [name for name, answer in answers.items() if answer.verdict == "same"]
                drawn = (shape(source, dims) for _ in range(DRAWS * shapes))
                chosen = chain(
                    islice(cases(session, api, given, drawn, source), shapes),
                    cases(session, api, given, thin_shapes(source, dims, lengths), source, MAX_THIN_OUTPUT),
                )
                trials = compared(session, api, [*chosen]) if agreeing else []
                wrong = [each for each in trials if each.state == "differs"]
                for name in audits:
                    row = (1, 1, bool(trials), len(trials), bool(wrong)) if name in agreeing else (1,)
                    tally[name].update(dict(zip(COLUMNS, map(int, row), strict=False)))
                if wrong:
                    first = wrong[0]
                    found = f"{first.case.call}; {first.case.describe_tensors()}; {', '.join(first.rules)}"
                    click.echo(f"{' and '.join(agreeing)} missed {found}", err=True)
    click.echo(f"| | {' | '.join(COLUMNS)} |\n| --- |{' ---: |' * len(COLUMNS)}")
    for name in audits:
        click.echo(f"| `{name}` | {' | '.join(str(tally[name][each]) for each in COLUMNS)} |")


if __name__ == "__main__":
    main()
