"""Runs the very scripts that a page prints."""

import re
import signal
import subprocess
import tempfile
import textwrap
from pathlib import Path

from compat.backends.worker import START_SECONDS, Worker
from compat.check.pages.evidence import Example, Listing
from compat.check.scripts import side_script
from compat.check.session import Session
from compat.check.trial import Trial

LINE = 100
TENSOR_LINE = re.compile(r"(\w+ = [\w.]+\()(\[.*\],) ([^\[\]]+)\)")
MAX_SCRIPT_ELEMENTS = 512  # a larger input would be pages of literals


def add_listings(session: Session, example: Example) -> Example:
    example.source = listing(session, example.trial, example.backward, "source", run=not example.corrupts)
    example.target = listing(session, example.trial, example.backward, run=not example.baseless)
    return example


def listing(
    session: Session, trial: Trial, backward: bool, side: str = "target", run: bool = True
) -> Listing | None:
    call = trial.case.call if side == "source" else trial.target_call
    if not call or sum(array.size for array in trial.case.tensors.values()) > MAX_SCRIPT_ELEMENTS:
        return None
    code = side_script(getattr(session.catalog, side), getattr(session.setting, side), call, trial, backward)
    if not code.strip():
        return None
    if getattr(session.catalog, side).spec.language == "python":
        code = "".join(_wrapped(line) + "\n" for line in code.splitlines())
    return run_script(session.workers[side == "target"], code) if run and session.workers else Listing(code)


def _wrapped(line: str) -> str:
    """Breaks a long tensor literal between its rows, or within a row that is itself too long."""
    if len(line) <= LINE or not (match := TENSOR_LINE.fullmatch(line)):
        return line
    rows = re.sub(r"\[[^\[\]]{0,80}\]", lambda row: row[0].replace(" ", "\0"), match[2])
    lines = textwrap.wrap(rows, LINE - 4, break_long_words=False, break_on_hyphens=False)
    body = "".join(f"    {each}\n" for each in (*lines, match[3] + ","))
    return f"{match[1]}\n{body})".replace("\0", " ")


def run_script(worker: Worker, code: str) -> Listing:
    """In a fresh child of the worker if it offers that, which spares importing the framework again."""
    words = worker.framework.spec.worker or []
    files = [at for at, word in enumerate(words) if word.startswith(("{workers}", "{specs}"))]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "example" + (Path(words[files[-1]]).suffix if files else ""))
        path.write_text(code, encoding="utf-8")
        if worker.runs_scripts:
            answer = worker.run_script(path)
        elif files and files[-1] > 0:
            answer = _run_command([*worker.command[: files[-1]], str(path)])
        else:
            return Listing(code)
    printed, error, died = (str(answer.get(key, "")) for key in ("printed", "error", "died"))
    return Listing(code, printed, without_folders(error), died)


def without_folders(message: str) -> str:
    """Messages quote temporary and installed files, whose folders differ from run to run."""
    return re.sub(r"(?<![\w/:.)])/(?:[\w.@+-]+/)+", "", message)


def _run_command(command: list[str]) -> dict[str, str]:
    """The worker's own command, with the script in place of the worker's file."""
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=START_SECONDS,
            encoding="utf-8",
            errors="replace",
        )
    except subprocess.TimeoutExpired:
        return {"died": "timeout"}
    if done.returncode < 0:
        return {"printed": done.stdout, "died": signal.Signals(-done.returncode).name}
    if done.returncode == 0:
        return {"printed": done.stdout}
    return {"printed": done.stdout, "error": _reason(done.stderr) or f"exit status {done.returncode}"}


def _reason(log: str) -> str:
    """The message without its stack, whose lines are indented or numbered."""
    return " ".join(line for line in log.splitlines() if line and not line.startswith((" ", "\t", "#", "<")))
