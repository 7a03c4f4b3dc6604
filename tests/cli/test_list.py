import re

import pytest

from compat.cli import COMMANDS


@pytest.mark.parametrize("arguments", [["--help"], ["list"], ["check", "--help"]], ids=" ".join)
def test_no_framework_is_imported(opparity_process, arguments):
    done = opparity_process(*arguments, env={"PYTHONPROFILEIMPORTTIME": "1"})
    packages = set(re.findall(r"\| +(\w+)", done.stderr))
    assert done.status == 0 and "compat" in packages
    assert not packages & {"torch", "mindspore"}


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(opparity, command):
    done = opparity(command, "--help")
    assert done.status == 0 and done.stdout.startswith("Usage:")


def test_the_json_lists_every_api_without_starting_the_target(opparity):
    record = opparity("list", "--format", "json", "--python", "/no/such/python").json
    pairs = {(each["source"], each["target"]) for each in record["mappings"]}
    assert (record["schema"], record["environment"]["measured"]) == (1, False)
    assert len({source for source, _ in pairs}) == 48
    assert {("torch.nn.LPPool3d", None), ("torch.nn.MaxPool2d", "mindspore.mint.nn.MaxPool2d")} <= pairs


def test_each_mapping_takes_one_line_of_80_columns(opparity, catalog):
    lines = opparity("list").stdout.splitlines()
    assert max(map(len, lines)) <= 80
    assert len(catalog.mappings) < len(lines) <= len(catalog.mappings) + 6


def test_many_apis_without_a_counterpart_are_folded(opparity, toy):
    shown = opparity("list", "--target", "toy", "--specs", toy).stdout
    assert "48 APIs, 1 mapping; the 47 without a counterpart are not shown." in shown
    assert "adaptive_max_pool1d" in shown and "MaxPool2d" not in shown
