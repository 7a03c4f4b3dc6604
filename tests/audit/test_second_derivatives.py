"""`same` is about first derivatives, so a report must point at code that takes second ones."""

import json

import pytest

HEAD = "import torch\npool = torch.nn.AvgPool2d(2)\n"
PENALTY = "torch.autograd.grad(y, x, create_graph=True)"
TRAINING = """\
import torch
x = torch.ones(1, 1, 4, 4, requires_grad=True)
loss = lambda x: torch.nn.functional.avg_pool2d(x, 2).square().sum()
torch.autograd.grad(loss(x), x)
torch.func.grad(loss)(x)
torch.autograd.grad(loss(x), x, None, True, True)
"""


def places(notices):
    return [each.rpartition(" at ")[2] for each in notices if each.startswith("Second derivatives")]


@pytest.fixture
def audited(opparity, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(code, *options, name="gan.py", output="json"):
        (tmp_path / name).write_text(code)
        return opparity("audit", name, "--no-run", "--format", output, *options)

    return run


@pytest.mark.parametrize(
    "code",
    [
        PENALTY,
        "def step(loss): loss.backward(create_graph=optimizer.is_second_order)",
        "torch.func.hessian(f)(x)",
        "from torch.autograd.functional import hvp as product; product(f, x, v)",
    ],
)
def test_the_summary_names_the_line_and_the_verdict_stays(audited, code):
    result = audited(HEAD + code)
    assert (result.status, places(result.json["notices"])) == (0, ["gan.py:3."])


@pytest.mark.parametrize(
    ("code", "options"),
    [
        (HEAD + "loss.backward(create_graph=False)  # create_graph=True", []),
        (HEAD + "from skimage.filters import hessian; hessian(image)", []),
        (HEAD + PENALTY, ["--no-backward"]),
        (f"import torch\n{PENALTY}", []),  # no verdict that could mislead
    ],
)
def test_other_code_gets_no_warning(audited, code, options):
    assert audited(code, *options).json["notices"] == []


def test_cells_and_lines_come_in_their_order(audited):
    cells = [{"cell_type": "code", "source": each} for each in (HEAD, PENALTY + "\n" * 9 + PENALTY)]
    result = audited(json.dumps({"cells": cells}), name="gan.ipynb")
    assert places(result.json["notices"]) == ["gan.ipynb:cell 2:1, gan.ipynb:cell 2:10."]


def test_sarif_carries_the_warning(audited):
    (invocation,) = audited(HEAD + PENALTY, output="sarif").json["runs"][0]["invocations"]
    notices = [each["message"]["text"] for each in invocation["toolExecutionNotifications"]]
    assert places(notices) == ["gan.py:3."]


def test_a_trace_shows_what_the_source_does_not(audited, opparity, tmp_path, shared_workers):
    assert audited(TRAINING).json["notices"] == []
    assert opparity("trace", "-o", "original.json", "gan.py").status == 0
    assert places(audited(TRAINING, "--trace", "original.json").json["notices"]) == ["gan.py:6."]

    call = {"args": [{"shape": [1, 1, 4, 4], "dtype": "float32"}, 2, 2], "kwargs": {}}
    port = {"api": "mindspore.ops.avg_pool2d", "file": "port.py", "line": 1, "call": call}
    (tmp_path / "port.json").write_text(json.dumps({"schema": 1, "calls": [port]}))
    result = opparity("verify", "original.json", "port.json", "--format", "json")
    assert (result.status, places(result.json["notices"])) == (0, ["gan.py:6."])
