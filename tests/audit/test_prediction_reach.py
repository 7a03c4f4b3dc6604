"""`audit --no-run` speaks of the installed versions, and says `same` only where the specs were tested."""

import subprocess
import sys

import pytest

MODEL = {"model.py": "import torch.nn as nn\nnn.MaxPool2d(2)\nnn.AdaptiveMaxPool1d(4, True)"}


@pytest.fixture
def predicted(opparity, write_files, monkeypatch):
    def audit(*flags, files=MODEL):
        monkeypatch.chdir(write_files(files))
        return opparity("audit", "model.py", "--no-run", "--format=json", *flags).json

    return audit


@pytest.fixture
def python_with(tmp_path):
    """An interpreter of its own, in which a distribution is registered."""

    def create(package, version):
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "other"], check=True)
        (site,) = tmp_path.glob("other/lib/*/site-packages")
        (info := site / f"{package}-{version}.dist-info").mkdir()
        (info / "METADATA").write_text(f"Name: {package}\nVersion: {version}\n")
        return tmp_path / "other/bin/python"

    return create


def verdicts(audit):
    return [site["verdict"] for site in audit["sites"]]


@pytest.mark.parametrize(
    ("target", "device", "expected"),
    [
        ("mindspore", "cpu", ["same", "differs"]),
        ("mindspore", "Ascend", ["unchecked", "differs"]),
        ("mindspore-exact", "GPU", ["unchecked", "unchecked"]),
        ("torch", "mps", ["unchecked", "unchecked"]),
        ("torch", "cuda:1", ["same", "same"]),
    ],
)
def test_nothing_is_the_same_on_a_device_that_the_specs_never_met(predicted, target, device, expected):
    audit = predicted("--target", target, "--device", device)
    assert verdicts(audit) == expected
    is_untested = "unchecked" in expected
    assert (f"not tested on {device}" in (audit["sites"][0]["reason"] or "")) is is_untested
    assert (f"The findings are those on CPU, not on {device}." in audit["notices"]) is is_untested


@pytest.mark.parametrize(("version", "rules"), [("2.7.2", ["old"]), ("2.8.0", [])])
def test_the_rules_are_those_of_the_installed_target(predicted, write_files, installed, version, rules):
    installed(mindspore=version)
    spec = """
        mappings: [{source: torch.nn.MaxPool2d, target: mindspore.nn.MaxPool2d}]
        differences: {old: {kind: values, versions: '<2.8', note: Mended since.}}
    """
    audit = predicted("--specs", write_files({"mine.yaml": spec}, "specs"))
    assert (audit["environment"]["target"]["version"], audit["sites"][0]["rules"]) == (version, rules)


@pytest.mark.parametrize(
    ("versions", "flags", "tested"),
    [
        ({"torch": "2.13.0", "mindspore": "2.9.0"}, (), None),
        ({"torch": "2.13.0", "mindspore": "3.0.0"}, (), "MindSpore >=2.7,"),
        ({"torch": "2.3.1", "mindspore": "2.9.0"}, (), "PyTorch >=2.6,"),
        ({"torch": "2.11.0+cu130"}, ("--target=torch", "--device=cuda"), None),
        ({"torch": "2.15.0"}, ("--target=torch", "--device=cuda"), "PyTorch ==2.11.* on CUDA."),
    ],
)
def test_an_untested_version_is_pointed_out(predicted, installed, versions, flags, tested):
    installed(**versions)
    notices = predicted(*flags)["notices"]
    assert [each.startswith(f"The specs were tested with {tested}") for each in notices] == [True] * bool(
        tested
    )


def test_a_source_file_of_the_users_does_not_hide_the_installed_pytorch(predicted, write_files, installed):
    installed(torch="2.16.0")
    specs = write_files({"torch/source.yaml": "{title: PyTorch, worker: [python]}"}, "specs")
    assert predicted("--specs", specs)["environment"]["source"]["version"] == "2.16.0"


def test_another_pytorch_is_not_taken_for_this_one(predicted, python_with):
    audit = predicted("--target=torch", "--python", python_with("torch", "2.1.2+cu121"))
    assert (audit["environment"]["target"]["version"], verdicts(audit)) == ("2.1.2", ["unchecked"] * 2)


def test_asking_another_interpreter_imports_none_of_the_audited_code(predicted, python_with):
    shadows = {f"{name}.py": "raise SystemExit('imported')" for name in ("csv", "email", "zipfile")}
    audit = predicted("--python", python_with("mindspore", "2.9.0"), files=MODEL | shadows)
    assert (audit["environment"]["target"]["version"], verdicts(audit)[0]) == ("2.9.0", "same")


def test_an_interpreter_without_the_target_is_pointed_out(predicted, python_with, catalog):
    for python in (python_with("other", "1.0"), "/no/such/python"):
        said = f"No mindspore was found for {python}, so this is for {catalog.target.recorded}."
        assert said in predicted("--python", python)["notices"]
