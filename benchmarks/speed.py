"""`check` against a plain script on the same cases, `try` against an import, and growth with the cases."""

import pickle
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import click
import numpy as np
import psutil

from compat.cases.generator import Generator
from compat.check.batches import BATCH_SIZE
from compat.check.options import Options
from compat.check.session import Session
from compat.spec.catalog import Catalog
from compat.spec.model import Mapping

# The API, whether gradients are compared, and the share of --cases that it runs.
ROWS = [
    ("mindspore.nn.AvgPool2d", False, 1.0),
    ("mindspore.nn.MaxPool2d", False, 0.5),
    ("mindspore.ops.interpolate", False, 0.5),
    ("mindspore.nn.AvgPool2d", True, 0.5),
]
PLAIN_EVERY = 10  # the script at its defaults is too slow for all cases
ROUNDS, SHORT_ROUNDS = 3, 10  # the least time counts, since other load only adds to it
STARTING_CASES = 2 * BATCH_SIZE  # a batch for each lane
OPPARITY = [sys.executable, str(Path(__file__).parent.parent / "cli.py")]
ONE_OPERATOR = "import mindspore as ms; print(ms.nn.AvgPool2d(2, 2)(ms.Tensor([[[[1.0, 2.0], [3.0, 4.0]]]])))"


def measured(command: list[str]) -> tuple[float, float]:
    """Seconds, and the megabytes of the largest process that the command had."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while True:
        with suppress(psutil.TimeoutExpired):
            if (status := process.wait(0.1)) not in (0, 1):
                raise click.ClickException(f"{' '.join(command)} ended with status {status}")
            return time.perf_counter() - start, peak / 1e6
        with suppress(psutil.NoSuchProcess):
            peak = max(
                peak, *(each.memory_info().rss for each in (process, *process.children(recursive=True)))
            )


def seconds(command: list[str]) -> float:
    """For a short command, from which `measured` would take a share of the two cores."""
    start = time.perf_counter()
    subprocess.run(command, capture_output=True, check=True)
    return time.perf_counter() - start


def check(api: str, cases: int, backward: bool) -> tuple[float, float]:
    passes = "--backward" if backward else "--no-backward"
    return measured([*OPPARITY, "check", api, "--cases", str(cases), "--jobs", "2", passes])


def check_round(api: str, cases: int, backward: bool) -> tuple[float, float, float]:
    """The seconds of a run that only starts the two lanes, and the seconds and megabytes of a full one."""
    return check(api, STARTING_CASES, backward)[0], *check(api, cases, backward)


def check_rate(api: str, cases: int, rounds: list[tuple[float, float, float]]) -> float:
    short, long, _ = np.min(rounds, 0)
    mappings = len(Catalog().select([api]))  # several of PyTorch's APIs can map to one
    return float((cases - STARTING_CASES) * mappings / (long - short))


def plain_cases(api: str, count: int) -> list[tuple[str, str, np.ndarray, str]]:
    """The cases of `check`, but for those that would kill a script."""
    session = Session(Options())
    return [case for each in session.catalog.select([api]) for case in cases_of(session, each, count)]


def cases_of(session: Session, mapping: Mapping, count: int) -> list[tuple[str, str, np.ndarray, str]]:
    generator = Generator(mapping, session.setting.source_signatures[mapping.source], 0, count)
    deadly = [rule.when for rule in mapping.rules.values() if "crash" in rule.kinds] + [
        mapping.operator.unsafe
    ]
    cases = []
    for case in map(generator.case, range(count)):
        features, dtype = session.setting.features(mapping, case), case.input.dtype.name
        if not any(each and each.holds(features) for each in deadly):
            array = case.input.astype(np.float32) if dtype == "bfloat16" else case.input
            cases.append((str(case.call), str(session.setting.translate(features)), array, dtype))
    return cases


def loop_rate(
    cases: list[tuple[str, str, np.ndarray, str]], setting: str, backward: bool, copies: int = 1
) -> float:
    """Cases a second, of all copies of the script together."""
    with tempfile.NamedTemporaryFile() as file:
        Path(file.name).write_bytes(pickle.dumps(cases))
        script = Path(__file__).with_name("plain_loop.py")
        command = [sys.executable, str(script), file.name, setting, "backward" if backward else "forward"]

        def rate(core: int) -> float:
            printed = subprocess.check_output([*command, str(core)], stderr=subprocess.DEVNULL)
            return len(cases) / float(printed.split()[-1])

        with ThreadPoolExecutor(copies) as pool:
            return sum(pool.map(rate, range(copies)))


def print_row(api: str, count: int, backward: bool) -> None:
    same, loops, checks = plain_cases(api, count), [], []
    plain = loop_rate(same[::PLAIN_EVERY], "default", backward)
    for _ in range(ROUNDS):  # in turn, so that a busy spell slows all alike
        loops.append([loop_rate(same, "tuned", backward, copies) for copies in (1, 2)])
        checks.append(check_round(api, count, backward))
    (tuned, both), ours = np.max(loops, 0), check_rate(api, count, checks)
    rates = " | ".join(f"{each:.0f}" for each in (plain, tuned, ours))
    ratios = f"{ours / plain:.1f} | {ours / tuned:.2f} | {both / tuned:.2f}"
    print(f"| `{api}`{' with gradients' * backward} | {rates} | {ratios} |", flush=True)


@click.command(help=__doc__)
@click.option("--cases", type=click.IntRange(4 * STARTING_CASES), default=6_000, show_default=True)
def main(cases: int) -> None:
    print("Cases a second, without start-up. Two tuned scripts at once show what the second core can give.\n")
    print("| API | plain | tuned | check | check / plain | check / tuned | two tuned / tuned |")
    print("| --- " + "| ---: " * 6 + "|")
    for api, backward, share in ROWS:
        print_row(api, int(cases * share), backward)
    trying = [*OPPARITY, "try", "torch.nn.AvgPool2d(2)(x)", "--shape", "1,1,4,4"]
    importing = [sys.executable, "-c", ONE_OPERATOR]
    ours, floor = np.min([[seconds(trying), seconds(importing)] for _ in range(SHORT_ROUNDS)], 0)
    print(f"\ntry: {ours:.1f} s, {ours / floor:.2f} times importing MindSpore and running one operator")
    api, counts = ROWS[0][0], (cases // 2, cases * 5)
    few, many = zip(
        *([check_round(api, count, False) for count in counts] for _ in range(ROUNDS)), strict=True
    )
    growth = 10 * check_rate(api, counts[0], [*few]) / check_rate(api, counts[1], [*many])
    before, after = (np.max(rounds, 0)[2] for rounds in (few, many))
    print(f"10x the cases: {growth:.1f}x the time; largest process {before:.0f} MB, then {after:.0f} MB")


if __name__ == "__main__":
    main()
