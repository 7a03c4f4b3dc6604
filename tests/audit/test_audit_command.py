"""The audit as a user meets it. What needs no framework is tested with --no-run."""

import json
import subprocess
import sys

import pytest

from compat.audit.evidence import _joined

HEAD = "import torch\nfrom torch import nn\nimport torch.nn.functional as F\n"
REFUSED = "nn.AdaptiveMaxPool1d(4, return_indices=True)"


@pytest.fixture
def project(tmp_path, monkeypatch):
    """Writes model.py, whose first line of code is line 4, in the working directory."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".git").mkdir()

    def write(*lines, name="model.py"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(HEAD + "\n".join(lines) + "\n", encoding="utf-8")

    return write


@pytest.fixture
def predicted(opparity, project):
    def run(*lines, options=()):
        project(*lines)
        return opparity("audit", ".", "--no-run", "--format", "json", *options).json

    return run


@pytest.mark.parametrize(
    ("code", "verdict"),
    [
        ("nn.MaxPool2d(3, 2, 1)", "same"),
        ("nn.AvgPool2d(2)", "same"),
        ("nn.AdaptiveAvgPool2d((1, 1))", "same"),
        ("nn.AdaptiveMaxPool1d(1)", "same"),
        ("nn.AdaptiveMaxPool1d(4)", "depends"),
        ("nn.AdaptiveMaxPool1d(config.bins)", "depends"),
        ("F.interpolate(x, (h, w), mode=config.mode)", "depends"),
        ("F.interpolate(x, scale_factor=(sx, sy), mode='bilinear')", "depends"),
        ("F.interpolate(x, size=size, mode='bicubic')", "differs"),
        ("F.interpolate(x, size=(max(hs), min(ws)), mode='bicubic')", "differs"),
        ("F.interpolate(x, size=(2 * h - 1, 2 * w - 1), mode='bicubic')", "differs"),
        ("F.interpolate(x, size=(h // 16, w // 16), mode='bicubic')", "differs"),
        ("nn.AdaptiveAvgPool1d(n // 8)", "depends"),
        ("nn.AdaptiveAvgPool1d(max(1, n // 32))", "depends"),
        ("F.interpolate(x, size=(h, w))", "same"),  # both sides round the position alike
        ("F.interpolate(x, scale_factor=2, mode='bilinear')", "same"),
        (REFUSED, "differs"),
        ("nn.LPPool3d(2, 2)", "differs"),
        ("nn.MaxPool2d(2, padding=5)", "unchecked"),
        ("nn.MaxPool2d(2, pad=1)", "unchecked"),
        ("nn.MaxPool2d(100000)", "unchecked"),
        ("nn.Upsample(scale_factor=100000, mode='bilinear')", "unchecked"),
        ("nn.MaxPool2d('wide')", "unchecked"),
        ("register(nn.MaxPool2d)", "unchecked"),
    ],
)
def test_verdicts_from_the_specs(predicted, code, verdict):
    (site,) = predicted(code)["sites"]
    assert (site["file"], site["line"], site["verdict"]) == ("model.py", 4, verdict)
    assert site["fix"] is None, "nothing is offered that has not been run"
    assert site["reason"] if verdict == "unchecked" else site["basis"] == "specs"


def test_a_default_is_an_assumption_and_never_enough_for_same(predicted):
    harmless, risky = predicted(
        "def stem(k=2): return nn.MaxPool2d(k)", "def head(bins=1): return nn.AdaptiveMaxPool1d(bins)"
    )["sites"]
    assert (harmless["verdict"], harmless["assumptions"]) == ("same", ["k=2, its default"])
    assert harmless["translation"] == "mindspore.nn.MaxPool2d(kernel_size=k, stride=k)"
    assert risky["verdict"] == "depends"
    assert risky["condition"].endswith("unless the input length is a multiple of bins")


def test_unusual_input_counts_only_when_strict(predicted):
    result = predicted("nn.MaxPool2d(2)")
    assert result["sites"][0]["verdict"] == "same"
    assert {"input": "NaN", "apis": ["torch.nn.MaxPool2d"]} in result["caveats"]
    strict = predicted("nn.MaxPool2d(2)", options=["--strict"])
    assert (strict["sites"][0]["verdict"], strict["caveats"]) == ("depends", [])


def test_conditions_read_as_sentences(predicted):
    (site,) = predicted("F.interpolate(x, scale_factor=1.5, mode='bilinear')")["sites"]
    assert site["condition"].startswith(
        "differs when, without align_corners, a size times 1.5 is not a whole"
    )
    (site,) = predicted("F.interpolate(x, scale_factor=2.0)", options=["--strict"])["sites"]
    assert "when the input is bfloat16" in site["condition"]


@pytest.mark.parametrize("conjunction", ["and", "or"])
def test_a_limit_of_two_statements_keeps_its_words(conjunction):
    words = f"the kernel is not 0 {conjunction} the stride is 1"
    assert _joined(True, words) == f"unless {words}"


def test_the_number_of_processes_changes_nothing(predicted):
    lines = [
        f"nn.{api}({n})" for api in ("AdaptiveMaxPool1d", "MaxPool2d", "AvgPool1d") for n in (1, 2, 3) * 7
    ]
    assert predicted(*lines, options=["--jobs", 1]) == predicted(*lines, options=["--jobs", 2])


def test_a_documented_target_never_says_same(opparity, project):
    project("nn.AdaptiveMaxPool2d(2)", "nn.AdaptiveMaxPool2d(2)(x)", "nn.AvgPool2d(2)")
    result = opparity("audit", ".", "--target", "aclnn", "--format", "json").json
    assert [site["verdict"] for site in result["sites"]] == ["unchecked"] * 3
    assert (result["sites"][0]["basis"], result["environment"]["measured"]) == ("documented", False)
    strict = opparity("audit", ".", "--target", "aclnn", "--strict")
    assert "Documented, not measured" in strict.stdout
    assert "Error code: 161002" in strict.stdout


def test_no_run_imports_no_framework_and_not_the_code(project, root, tmp_path):
    project("open('imported', 'w')", REFUSED)
    code = (
        "import atexit, sys; from compat.cli import main\n"
        "atexit.register(lambda: print({'torch', 'mindspore'} & set(sys.modules))); main()"
    )
    command = [sys.executable, "-c", code, "audit", "--no-run", "--python", "/nowhere", "model.py"]
    done = subprocess.run(command, capture_output=True, text=True, env={"PYTHONPATH": str(root)})
    assert (done.returncode, done.stdout.splitlines()[-1]) == (1, "set()")
    assert not (tmp_path / "imported").exists()
    assert "Not run: the verdicts come from the specs alone, for PyTorch 2." in done.stdout


def test_exit_status_follows_fail_on_and_the_settings(opparity, project, tmp_path):
    project("nn.AdaptiveMaxPool1d(4)")
    project(REFUSED, name="old/legacy.py")

    def status(*options):
        return opparity("audit", ".", "--no-run", *options).status

    assert (status(), status("--fail-on", "never")) == (1, 0)
    assert (status("--exclude", "old/"), status("--exclude", "old/", "--fail-on", "differs")) == (1, 0)
    (tmp_path / "pyproject.toml").write_text('[tool.opparity]\nexclude = ["old/"]\nfail-on = "differs"')
    assert (status(), status("--fail-on", "depends")) == (0, 1)


def test_the_baseline_survives_moved_lines_and_excuses_nothing_new(opparity, project):
    def audit(*options):
        return opparity("audit", ".", "--no-run", "--baseline", "known.json", "--format", "json", *options)

    project(REFUSED)
    assert (audit().status, audit("--update").status) == (2, 0)
    project("", "", REFUSED, f"{REFUSED}  # opparity: ignore -- never reached")
    assert [site["suppressed"] for site in audit().json["sites"]] == [
        "in the baseline",
        "ignored: never reached",
    ]
    project(REFUSED, REFUSED)
    assert (audit().status, audit().json["summary"]["differs"]) == (1, 1)


def test_faulty_files_are_counted_and_stop_nothing(predicted, tmp_path):
    (tmp_path / "broken.py").write_text("def (")
    result = predicted(REFUSED, "torch.relu(x)")
    assert [each["file"] for each in result["unreadable"]] == ["broken.py"]
    assert [result["summary"][key] for key in ("files", "sites", "other_calls")] == [2, 1, 1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing"], "does not exist"),
        ([".", "--trace", "model.py"], "not a trace"),
        ([".", "--baseline", "model.py"], "not an audit baseline"),
        ([".", "--update"], "needs --baseline"),
        ([".", "--exclude", "!"], "pattern"),
        ([".", "--target", "mindspor"], "Did you mean mindspore"),
    ],
)
def test_bad_usage(opparity, project, arguments, message):
    project(REFUSED)
    result = opparity("audit", "--no-run", *arguments)
    assert (result.status, result.stdout) == (2, "")
    assert message in result.stderr


def test_every_format_names_the_site_and_keeps_text_as_text(opparity, project):
    project("F.adaptive_max_pool1d(x['[red]<b>`|'], 4, True)", name="a,b.py")

    def output(name):
        return opparity("audit", ".", "--no-run", "--format", name).stdout

    assert "REFUSED       a,b.py:4   F.adaptive_max_pool1d(x['[red]<b>`|'], 4, True)" in output("terminal")
    assert "- `` F.adaptive_max_pool1d(x['[red]<b>`|'], 4, True) `` at `a,b.py:4`" in output("markdown")
    assert output("github").startswith("::error file=a%2Cb.py,line=4,title=opparity%3A refused::")
    (result,) = json.loads(output("sarif"))["runs"][0]["results"]
    assert result["locations"][0]["physicalLocation"]["region"] == {"startLine": 4}
    assert (result["ruleId"], result["level"]) == ("no-return-indices", "error")
    basis = next(line for line in output("terminal").splitlines() if line.startswith("Not run"))
    assert result["message"]["text"].endswith(basis) and output("github").splitlines()[0].endswith(basis)


def test_a_run_offers_the_native_call_where_it_is_right(opparity, project, shared_workers):
    project(
        "nn.MaxPool2d(2)",
        "F.max_pool2d(image, k, 1, k // 2)",
        "def head(bins=4): return nn.AdaptiveMaxPool1d(bins)",
        "F.interpolate(x, size=y.shape[2:], mode='bicubic')",
    )
    result = opparity("audit", ".", "--format", "json", "--cases", 12)
    assert result.status == 1
    assert [(site["verdict"], site["fix"]) for site in result.json["sites"]] == [
        ("same", "mindspore.nn.MaxPool2d(kernel_size=2, stride=2)"),
        ("same", "mindspore.ops.max_pool2d(image, k, stride=1, padding=k // 2)"),
        ("depends", "compat.exact.AdaptiveMaxPool1d(bins)"),
        ("differs", "compat.exact.interpolate(x, size=y.shape[2:], mode='bicubic')"),
    ]
    pool, _, head, bicubic = result.json["sites"]
    assert "mindspore.nn.MaxPool2d(2) gives another shape" in pool["warnings"][0]
    assert head["condition"] == "differs unless the input length is a multiple of 4"
    assert (bicubic["basis"], bicubic["kinds"][0]) == ("measured", "values")
    assert bicubic["difference"]["error"] > 0.01


@pytest.mark.parametrize("basis", [[], ["--no-run"]], ids=["measured", "specs"])
def test_a_rule_that_needs_a_long_axis_is_not_left_to_chance(opparity, project, shared_workers, basis):
    project("F.grid_sample(x, grid)", "nn.Upsample(size=5, mode='linear')")
    sampled, resized = opparity("audit", ".", "--format", "json", "--cases", 4, *basis).json["sites"]
    assert (sampled["verdict"], sampled["rules"]) == ("depends", ["long-axis"])
    assert "linear-long-input" in resized["rules"]


@pytest.mark.parametrize("basis", [[], ["--no-run"]], ids=["measured", "specs"])
@pytest.mark.parametrize(
    ("arguments", "rule"),
    [
        ("size, mode='bilinear'", "bilinear-long-input"),
        ("(h // 2, w // 2), mode='bilinear'", "bilinear-long-input"),
        ("(2, 640), mode='bilinear'", "bilinear-long-input"),
        ("size, mode='linear', align_corners=True", "linear-long-input"),
    ],
)
def test_a_rule_that_needs_a_ratio_is_not_left_to_chance(
    opparity, project, shared_workers, basis, arguments, rule
):
    project(f"F.interpolate(x, {arguments})")
    for seed in range(3):
        options = ["--format", "json", "--cases", 2, "--seed", seed, *basis]
        (site,) = opparity("audit", ".", *options).json["sites"]
        # With some versions of PyTorch, the gradient's share of the rule has a name of its own.
        rules = {each.replace("bilinear-long-gradient", "bilinear-long-input") for each in site["rules"]}
        assert (site["verdict"], rules) == ("depends", {rule})


def test_a_trace_turns_depends_into_an_answer(opparity, project, tmp_path):
    project(*["nn.AdaptiveMaxPool1d(4)"] * 3, "make()")

    def call(line, shape, file="/elsewhere/model.py"):
        passed = {"args": [{"shape": shape, "dtype": "float32"}], "kwargs": {}}
        init = {"args": [], "kwargs": {"output_size": 4}}
        return {"api": "torch.nn.AdaptiveMaxPool1d", "file": file, "line": line, "init": init, "call": passed}

    calls = [call(4, [4096, 512, 64]), call(5, [1, 2, 8]), call(5, [1, 2, 9]), call(7, [1, 2, 9])]
    calls.append(call(1, [1, 2, 9], "library.py"))
    (tmp_path / "run.json").write_text(json.dumps({"schema": 1, "calls": calls}))
    result = opparity("audit", ".", "--no-run", "--trace", "run.json", "--format", "json").json
    assert [site["verdict"] for site in result["sites"]] == ["same", "differs", "depends", "differs"]
    assert result["sites"][0]["input"] == "32x512x64 (traced as 4096x512x64)"
    assert result["sites"][1]["input"] == "1x2x9 (traced)"
    assert "library.py" in result["notices"][0]


def test_a_trace_in_place_of_code_is_not_passed_in_silence(opparity, project, tmp_path):
    (tmp_path / "run.json").write_text('{"schema": 1, "calls": []}')
    assert "pass a trace with --trace" in " ".join(opparity("audit", "run.json", "--no-run").stdout.split())


@pytest.mark.parametrize("shape", [[4, 4], [2, 2, 2, 4, 4]], ids=str)
def test_a_traced_global_mean_of_an_odd_rank_differs(opparity, project, tmp_path, shape):
    project("F.adaptive_avg_pool2d(x, 1)")
    arguments = {"args": [{"shape": shape, "dtype": "float32"}, 1], "kwargs": {}}
    call = {
        "api": "torch.nn.functional.adaptive_avg_pool2d",
        "file": "model.py",
        "line": 4,
        "call": arguments,
    }
    (tmp_path / "run.json").write_text(json.dumps({"schema": 1, "calls": [call]}))
    result = opparity("audit", ".", "--no-run", "--trace", "run.json", "--format", "json").json
    assert [site["verdict"] for site in result["sites"]] == ["differs"]
