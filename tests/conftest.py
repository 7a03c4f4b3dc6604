"""Fixtures for all tests. Starting the frameworks takes seconds, so one pair of workers is shared."""

import json
import os
import subprocess
import sys
import textwrap
from contextlib import closing
from dataclasses import dataclass, replace
from importlib import metadata
from pathlib import Path

import pytest
from click.testing import CliRunner

from benchmarks.excuses import plantings
from compat.backends.worker import Worker
from compat.cases.examples import stored_examples
from compat.check.options import Options
from compat.check.session import Session
from compat.cli import group
from compat.spec.catalog import Catalog

ROOT = Path(__file__).resolve().parent.parent


@dataclass
class Finished:
    status: int
    stdout: str
    stderr: str

    @property
    def json(self):
        return json.loads(self.stdout)


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def catalog():
    """The shipped specs for MindSpore. Do not change it."""
    return Catalog()


@pytest.fixture(scope="session")
def session(catalog):
    """PyTorch and MindSpore, started once. Do not close it."""
    with Session(Options(jobs=1), catalog) as started:
        yield started


@pytest.fixture(scope="session")
def session_with(session):
    """`session_with(specs=(folder,), seed=3)`: other options, on the workers that already run."""

    def borrow(**options):
        borrowed = Session(Options(jobs=1, **options), None if options.get("specs") else session.catalog)
        borrowed.workers = session.workers
        borrowed.start()
        return borrowed

    return borrow


@pytest.fixture(scope="session")
def planted():
    """`planted(session)`: the rules under which a planted error is reported, and the errors that pass.

    It takes each rule's stored case, of all mappings or of those that `apis` select.
    """

    def run(session, apis=(), prefix=""):
        reported, passed = set(), set()
        for mapping in session.catalog.select(apis):
            examples = [
                (rule, case)
                for rule, case in stored_examples(session.catalog, mapping)
                if rule.startswith(prefix) and {"values", "gradient"} & {*mapping.rule(rule).kinds}
            ]
            trials = session.run(mapping, [replace(case, backward=True) for _, case in examples])
            for (rule, _), trial in zip(examples, trials, strict=True):
                found = [each for each in plantings(session, mapping, trial) if rule in each[0].rules]
                name = f"{mapping.operator.oracle} {rule}"
                reported |= {name for *_, seen in found if seen}
                passed |= {(name, error) for _, error, seen in found if not seen}
        return reported, passed

    return run


@pytest.fixture
def opparity():
    """`opparity("list", "--format", "json")`: runs a command in this process, 80 columns wide."""

    def run(*arguments, env=None):
        environment = {"COLUMNS": "80"} | (env or {})
        result = CliRunner().invoke(group, list(map(str, arguments)), env=environment, catch_exceptions=False)
        return Finished(result.exit_code, result.stdout, result.stderr)

    return run


@pytest.fixture(scope="session")
def exact_worker():
    """The worker of `compat.exact`, which starts when it is first asked. Do not close it."""
    with closing(Worker(Catalog("mindspore-exact").target)) as worker:
        yield worker


@pytest.fixture
def shared_workers(session, exact_worker, monkeypatch):
    """Makes each new Session, as in `opparity(...)`, use one job and those running workers that fit it."""
    create = Session.__init__

    def settings(worker):
        return (*worker.command, worker.environment.device, worker.environment.mode)

    def create_and_borrow(self, options, catalog=None):
        create(self, options, catalog)
        own = self.workers
        running = {settings(each): each for each in (*session.workers, exact_worker)}
        self.workers = [running.get(settings(each), each) for each in own]
        self.close = lambda: [each.close() for each in own]

    monkeypatch.setattr(Session, "__init__", create_and_borrow)
    monkeypatch.setattr("compat.check.lanes.default_jobs", lambda: 1)


@pytest.fixture(scope="session")
def opparity_process():
    """Like `opparity`, but as a process of its own. No command may end in a traceback."""

    def run(*arguments, env=None, cwd=None, **settings):
        done = subprocess.run(
            [sys.executable, ROOT / "cli.py", *map(str, arguments)],
            capture_output=True,
            encoding="utf-8",
            env=os.environ | {"COLUMNS": "80"} | (env or {}),
            cwd=cwd,
            timeout=600,
            **settings,
        )
        assert "Traceback" not in done.stderr, done.stderr
        return Finished(done.returncode, done.stdout, done.stderr)

    return run


@pytest.fixture(scope="session")
def module_output():
    """What `python -m MODULE ARGUMENTS` prints. It must succeed."""

    def run(*arguments):
        done = subprocess.run([sys.executable, "-m", *arguments], cwd=ROOT, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


@pytest.fixture
def write_files(tmp_path):
    """`write_files({"a/b.yaml": text})`: writes dedented texts under a new folder, and returns the folder."""

    def write(files, folder="files"):
        for name, text in files.items():
            path = tmp_path / folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return tmp_path / folder

    return write


@pytest.fixture
def installed(monkeypatch):
    """`installed(torch="2.16.0")`: the versions that a prediction finds. Others stay as they are."""
    real = metadata.version
    return lambda **versions: monkeypatch.setattr(metadata, "version", lambda n: versions.get(n) or real(n))


@pytest.fixture
def site_of(opparity, write_files):
    """What an audit says of one call."""

    def audit(call, *flags):
        folder = write_files({"model.py": f"import torch.nn as nn, torch.nn.functional as F\n{call}"})
        (site,) = opparity("audit", folder / "model.py", "--format=json", *flags).json["sites"]
        return site

    return audit


@pytest.fixture(scope="session")
def toy():
    """The folder of the target `toy`, a NumPy worker that starts at once and misbehaves on request."""
    return ROOT / "tests" / "toy"
