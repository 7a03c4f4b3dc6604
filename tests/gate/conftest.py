"""A target of the tests' own: two real MindSpore operators, small domains, and a worker that takes faults."""

import json
import textwrap
from dataclasses import dataclass
from pathlib import Path

import pytest

from benchmarks.detection.planting import write_target
from compat.check.options import Options
from compat.check.session import Session

DOMAIN = """
include: _adaptive_max_pool.yaml
constants: {{dims: {dims}, sweep: false}}
apis:
  torch.nn.AdaptiveMaxPool{dims}d: {{}}
  torch.nn.functional.adaptive_max_pool{dims}d: {{}}
domain:
  dtype: {{usual: "('float32',)", odd: "('float16',)"}}
  fill: {{usual: "('distinct',)"}}
  leading: {{usual: "(1, 1), (1, 2)"}}
  output_size: {{usual: "1, 2, 3"}}
  lengths: {{usual: "outputs * randint(ones, 3), randint(3 * ones, 9)"}}
  return_indices: {{usual: "{indices}"}}
"""
SPECS = {
    "torch/adaptive_max_pool1d.yaml": DOMAIN.format(dims=1, indices="(default,)"),
    "torch/adaptive_max_pool2d.yaml": DOMAIN.format(dims=2, indices="(True,)"),
    "planted/pool1d.yaml": """
mappings:
  - {source: torch.nn.functional.adaptive_max_pool1d, target: mindspore.ops.adaptive_max_pool1d}
requires:
  length-divisible: {holds: L % output_size == 0, note: The length must be a multiple of output_size.}
""",
    "planted/pool2d.yaml": """
mappings:
  - {source: torch.nn.functional.adaptive_max_pool2d, target: mindspore.ops.adaptive_max_pool2d}
""",
}


@dataclass
class Planted:
    specs: Path
    plant_file: Path
    session: Session


@pytest.fixture(scope="session")
def planted(tmp_path_factory, session):
    folder = tmp_path_factory.mktemp("planted")
    specs, plant_file = folder / "specs", folder / "plant.py"
    write_target(specs / "planted", plant_file, modes={"pynative": 60})
    for name, text in SPECS.items():
        (specs / name).parent.mkdir(exist_ok=True)
        (specs / name).write_text(text)
    own = Session(Options(target="planted", specs=(specs,), jobs=1))
    own.workers[0] = session.workers[0]
    own.start()
    yield Planted(specs, plant_file, own)
    own.workers[1].close()


@pytest.fixture
def plant(planted):
    """`plant(body)`: the body of `forward(c)`, or with `backward=` of that; `y` is the true result."""

    def write(forward="", backward=""):
        bodies = {"forward": forward, "backward": backward}
        functions = [
            f"def {name}(c):\n" + textwrap.indent(textwrap.dedent(body).strip(), "    ")
            for name, body in bodies.items()
            if body
        ]
        planted.plant_file.write_text("\n".join(["import os, signal, numpy as np", *functions]))

    yield write
    write()


@pytest.fixture
def run(planted, opparity, monkeypatch):
    """`run("gate", API, ...)`: a command on the planted target, with the workers that already run."""
    create = Session.__init__

    def create_and_borrow(self, options, catalog=None):
        create(self, options, catalog)
        self.workers, self.close = planted.session.workers, lambda: None

    monkeypatch.setattr(Session, "__init__", create_and_borrow)

    def command(name, *arguments):
        return opparity(name, "--target", "planted", "--specs", planted.specs, "--jobs", 1, *arguments)

    return command


@pytest.fixture
def gate(run):
    """The failures of a gate on the 1-D operator, or on `api`. Gradients are slow, so they are asked for."""

    def failures(*arguments, api="ops.adaptive_max_pool1d"):
        done = run("gate", api, "--no-backward", "--format", "json", *arguments)
        assert done.status in (0, 1), done.stderr
        assert "itself broken" not in done.stdout
        found = [each for mapping in json.loads(done.stdout)["mappings"] for each in mapping["failures"]]
        assert done.status == bool(found)
        return found

    return failures
