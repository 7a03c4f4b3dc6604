"""`check` from end to end, on the toy target with planted faults, and on MindSpore."""

import subprocess
import sys

import pytest

from compat.cases.case import Case

pytestmark = pytest.mark.usefixtures("shared_workers")
HEAD = "mappings: [{source: torch.nn.functional.adaptive_max_pool1d, target: toy.adaptive_max_pool1d}]\n"


@pytest.fixture
def check_toy(opparity, toy, write_files):
    def run(fault=None, terms=""):
        specs = ["--specs", toy, "--specs", write_files({"more.yaml": HEAD + terms})]
        arguments = ["toy.*", "--target", "toy", *specs, "--cases", 120, "--format", "json"]
        done = opparity("check", *arguments, env={"TOY_FAULT": fault})
        (mapping,) = done.json["mappings"]
        return done.status, mapping, [each for each in mapping["findings"] if not each["rules"]]

    return run


def test_a_sound_target_passes(check_toy):
    status, mapping, unexplained = check_toy()
    assert (status, unexplained) == (0, [])
    assert mapping["outcomes"]["same"] > 20 and mapping["cases"] >= 120
    assert mapping["warnings"] == []


def test_a_difference_that_does_not_repeat_is_a_warning(check_toy):
    status, mapping, unexplained = check_toy("leftovers")
    assert (status, unexplained) == (0, [])
    (warning,) = mapping["warnings"]
    assert "not when repeated in a fresh process" in warning


@pytest.mark.parametrize("command", ["check", "gate", "docs"])
def test_a_case_that_is_too_large_for_the_oracle_is_a_warning(opparity, write_files, tmp_path, command):
    spec = """
        mappings: [{source: torch.nn.functional.avg_pool2d, target: mindspore.ops.avg_pool2d}]
        examples: [{call: "F.avg_pool2d(x, 31, 1)", tensors: {x: {shape: [1, 1, 220, 220], dtype: float32}}}]
    """
    specs = write_files({"large.yaml": spec})
    own = ["--record", "--out", tmp_path / "pages"] if command == "docs" else []
    done = opparity(command, "ops.avg_pool2d", "--specs", specs, "--cases", 5, *own, env={"COLUMNS": "200"})
    assert "1 of its cases got a rough comparison" in done.stdout + done.stderr


def test_wrong_values_are_grouped_and_shrunk(check_toy):
    status, _, (finding,) = check_toy("short windows")
    assert (status, finding["kinds"], finding["departs"]) == (1, ["values"], ["target"])
    assert finding["count"] > 1 and Case.from_json(finding["case"]).input.size <= 4


def test_a_crash_is_a_finding_and_the_run_goes_on(check_toy):
    status, mapping, findings = check_toy("crash")
    assert (status, [(each["kinds"], each["message"]) for each in findings]) == (1, [(["crash"], "SIGSEGV")])
    assert mapping["cases"] >= 120 and "skipped" not in mapping["outcomes"]


RULE = "differences: {short: {kind: values, when: not divisible, note: The windows are short.}}"


def test_a_rule_explains_the_finding_and_gets_its_precision(check_toy):
    _, mapping, unexplained = check_toy("short windows", RULE)
    (finding,) = [each for each in mapping["findings"] if each["rules"] == ["short"]]
    assert unexplained == [] and 0 < finding["precision"] < 1


def test_a_rule_that_no_case_reproduces_fails_the_run(check_toy):
    status, mapping, _ = check_toy(None, RULE)
    assert (status, mapping["stale"]) == (1, ["short"])


def test_a_limit_that_a_case_disproves_fails_the_run(check_toy):
    status, mapping, _ = check_toy(None, "ranks: [3]")
    assert (status, mapping["disproved"]) == (1, ["rank"])


def test_the_result_is_the_same_for_any_number_of_jobs(opparity, opparity_process):
    arguments = ["check", "nn.AdaptiveMaxPool[12]d", "--cases", 40, "--seed", 3, "--format", "json"]
    one, two = opparity(*arguments, "--jobs", 1), opparity_process(*arguments, "--jobs", 2)
    assert (one.status, one.stdout, two.stderr) == (two.status, two.stdout, "")
    verdicts = {each["target"]: each["verdict"] for each in one.json["mappings"]}
    assert verdicts["mindspore.nn.AdaptiveMaxPool1d"] == "differs"
    assert verdicts["mindspore.mint.nn.AdaptiveMaxPool1d"] == "unavailable"


def test_the_table_fits_80_columns_and_puts_wrong_values_first(opparity):
    done = opparity("check", "mindspore.nn.AdaptiveMaxPool1d", "--cases", 5)
    assert (done.status, done.stderr) == (0, "")
    assert max(map(len, done.stdout.splitlines())) <= 80
    assert done.stdout.index("WRONG VALUES") < done.stdout.index("REFUSES")
    assert "return_indices" in done.stdout and "-3.4028235e+38" in done.stdout


def test_a_findings_script_reproduces_it_with_the_frameworks_alone(opparity, tmp_path):
    done = opparity("check", "mindspore.nn.AdaptiveMaxPool1d", "--cases", 1, "--format", "json")
    script = next(
        each["script"] for each in done.json["mappings"][0]["findings"] if each["rules"] == ["rank"]
    )
    assert "compat" not in script
    (tmp_path / "script.py").write_text(script)
    ran = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True)
    assert "tensor(" in ran.stdout and "the input must has 3 dim" in ran.stderr


def test_a_target_api_of_several_operators_is_shown_in_detail_with_conditions_in_plain_words(opparity):
    shown = " ".join(opparity("check", "mindspore.ops.interpolate", "--cases=1", "--jobs=1").stdout.split())
    assert "torch.nn.functional.upsample_nearest -> mindspore.ops.interpolate" in shown
    assert "occurs when a size times scale_factor lies within float32 rounding" in shown
    assert "occurs when, in a nearest mode, a size" in shown


def test_a_summary_names_an_api_that_leads_to_the_details(opparity):
    summary = opparity("check", "nn.AdaptiveMaxPool[12]d", "--cases=1", "--jobs=1").stdout
    assert "occurs" not in summary
    named = summary.split()[-1].rstrip(".")
    assert named == "torch.nn.AdaptiveMaxPool1d"
    assert "occurs" in opparity("check", named, "--cases=1", "--jobs=1").stdout
