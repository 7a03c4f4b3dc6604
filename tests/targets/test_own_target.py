"""A framework that joins through the user's own specs: the example of docs/protocol.md."""

import shutil

import pytest


@pytest.fixture
def tiny(root, tmp_path):
    return shutil.copytree(root / "docs" / "examples" / "tiny", tmp_path / "tiny")


def test_its_specs_explain_every_difference(opparity, shared_workers, tiny):
    done = opparity("check", "tiny.max_pool", "--target=tiny", "--specs", tiny, "--format=json")
    (mapping,) = done.json["mappings"]
    assert done.status == 0 and mapping["outcomes"]["same"] > 20
    assert {"divisible", "nan-skipped"} <= {rule for each in mapping["findings"] for rule in each["rules"]}


def test_a_fault_in_it_is_found(opparity, shared_workers, tiny):
    worker = tiny / "worker.py"
    worker.write_text(worker.read_text().replace("max(-math.inf,", "max(0,"))
    done = opparity("check", "tiny.max_pool", "--target=tiny", "--specs", tiny, "--cases=60", "--format=json")
    unexplained = [each for each in done.json["mappings"][0]["findings"] if not each["rules"]]
    assert (done.status, unexplained[0]["kinds"], unexplained[0]["departs"]) == (1, ["values"], ["target"])


def test_targets_tells_ready_from_documented(opparity, tiny):
    done = opparity("targets", "tiny", "aclnn", "--specs", tiny, "--format=json")
    own, documented = done.json["targets"]
    assert (done.status, own["status"], own["environment"]["version"]) == (0, "ready", "1.0")
    assert (documented["status"], documented["environment"]) == ("documented", None)


def test_targets_lists_all_and_says_how_to_install_the_missing(opparity, tmp_path):
    options, env = ("--python", tmp_path / "none"), {"PATH": str(tmp_path)}
    done = opparity("targets", *options, env=env)
    assert done.status == 0 and "READY" not in done.stdout and "gem install red-chainer" in done.stdout
    assert done.stdout.split()[:2] == ["MISSING", "mindspore"]
    assert opparity("targets", "red-chainer", env=env).status == 3


def test_targets_refuses_an_unknown_name(opparity):
    done = opparity("targets", "nnfe")
    assert done.status == 2 and "nnef" in done.stderr
