"""Time of `opparity audit --no-run`, start-up included, against `ast.parse` of the same files.

    python benchmarks/audit.py FOLDER

FOLDER is a code base, such as an unpacked timm. It is also audited in ten copies, to show the growth.
"""

import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROUNDS = 10
COPIES = 10
PARSE = """
import ast, pathlib, sys, time
start, cpu = time.perf_counter(), time.process_time()
for path in pathlib.Path(sys.argv[1]).rglob("*.py"):
    ast.parse(path.read_bytes())
print(time.perf_counter() - start, time.process_time() - cpu)
"""


def parse(folder: Path) -> tuple[float, float]:
    """Wall and processor seconds, without the interpreter's start."""
    wall, cpu = subprocess.check_output([sys.executable, "-W", "ignore", "-c", PARSE, folder]).split()
    return float(wall), float(cpu)


def audit(folder: Path) -> tuple[float, float]:
    command = [
        sys.executable,
        Path(__file__).parents[1] / "cli.py",
        "audit",
        "--no-run",
        "--fail-on=never",
        folder,
    ]
    start, before = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)  # type: ignore[arg-type]
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.perf_counter() - start, sum(after[:2]) - sum(before[:2])


def best(times: list[tuple[float, float]]) -> tuple[float, float]:
    return min(wall for wall, _ in times), min(cpu for _, cpu in times)


def main(folder: Path) -> None:
    rounds = [(parse(folder), audit(folder)) for _ in range(ROUNDS)]
    parsed, audited = (best([each[side] for each in rounds]) for side in (0, 1))
    with tempfile.TemporaryDirectory() as large:
        for copy in range(COPIES):
            shutil.copytree(
                folder, Path(large, str(copy), folder.name), ignore=shutil.ignore_patterns("*.pyc")
            )
        grown = audit(Path(large))
    print(f"{'':24}{'wall':>8}{'CPU':>8}")
    for name, (wall, cpu) in {
        "ast.parse, s": parsed,
        "audit --no-run, s": audited,
        "audit / ast.parse": (audited[0] / parsed[0], audited[1] / parsed[1]),
        f"{COPIES} copies / one": (grown[0] / audited[0], grown[1] / audited[1]),
    }.items():
        print(f"{name:24}{wall:8.2f}{cpu:8.2f}")
    print(f"largest process: {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    # An installed package does not compile itself at each start.
    with tempfile.TemporaryDirectory() as bytecode:
        os.environ |= {"PYTHONPYCACHEPREFIX": bytecode, "PYTHONDONTWRITEBYTECODE": ""}
        main(Path(sys.argv[1]).resolve())
