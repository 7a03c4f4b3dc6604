"""Faults planted in real MindSpore operators, against the specs alone."""

import json
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

POOL_1D, POOL_2D = "ops.adaptive_max_pool1d", "ops.adaptive_max_pool2d"
WRONG_AT_SIX = "if c.x.shape[-1] == 6: return [c.y[0] + 1]"
REFUSED = "c.x.shape[-1] % c.output_size"
# The true result, where MindSpore refuses to compute it.
MENDED = """
L, n = c.x.shape[-1], c.output_size
mended = np.stack([c.x[..., i * L // n : -(-(i + 1) * L // n)].max(-1) for i in range(n)], -1)
"""
RULE = """
mappings:
  - {source: torch.nn.functional.adaptive_max_pool1d, target: mindspore.ops.adaptive_max_pool1d}
differences:
  at-six: {kind: values, when: L == 6, %s note: It is wrong at a length of 6.}
"""


def changes(failures):
    return [(each["change"], each["rule"] or each["symptom"]) for each in failures]


def shape(failure):
    return failure["case"]["tensors"]["x"]["shape"]


def test_it_passes_without_a_fault(gate):
    assert gate("--backward") == []
    assert gate("--backward", api=POOL_2D) == []


def test_a_wrong_value_at_one_size_comes_with_its_smallest_case_and_script(gate, plant):
    plant(WRONG_AT_SIX)
    (failure,) = gate()
    assert changes([failure]) == [("new", "values forward output")]
    assert shape(failure) == [1, 1, 6]
    assert "mindspore.ops.adaptive_max_pool1d(x, 1)" in failure["script"]
    compile(failure["script"], "script", "exec")


def test_a_wrong_index(gate, plant):
    plant("values, indices = c.y\nindices[:, 1:] += 1\nreturn [values, indices]")
    (failure,) = gate(api=POOL_2D)
    assert changes([failure]) == [("new", "indices forward indices")]
    assert shape(failure) == [1, 2, 1, 1]


def test_a_wrong_gradient(gate, plant):
    plant(backward="if c.x.dtype == np.float16: return [c.y[0] * 2]")
    (failure,) = gate("--backward", api=POOL_2D)
    assert changes([failure]) == [("new", "gradient backward input")]
    assert "GradOperation" in failure["script"]


def test_a_crash(gate, plant):
    plant("if c.x.shape[-1] == 9 and c.output_size == 3: os.kill(os.getpid(), signal.SIGSEGV)")
    (failure,) = gate()
    assert changes([failure]) == [("new", "crash forward output target SIGSEGV")]
    assert shape(failure) == [1, 1, 9]


def test_a_limit_that_went_away(gate, plant):
    plant(MENDED + "return [mended]")
    assert changes(gate()) == [("gone", "length-divisible")]


def test_a_limit_that_went_away_in_part(gate, plant):
    plant(MENDED + "if n == 2: return [mended]")
    assert changes(gate()) == [("spread", "length-divisible")]


def test_a_refusal_that_became_a_wrong_value(gate, plant):
    plant(MENDED + f"if {REFUSED}: return [mended + 1]")
    assert changes(gate()) == [("kind", "length-divisible")]


def test_a_refusal_that_spread(gate, plant):
    plant(f"if {REFUSED} or c.x.shape[-1] == 6: c.refuse('not a multiple')")
    (failure,) = gate()
    assert changes([failure]) == [("spread", "length-divisible")]
    assert shape(failure) == [1, 1, 6]


@pytest.mark.parametrize("message", ["The kernel AdaptiveMaxPool unregistered", "out of order"])
def test_a_mapping_that_stopped_running(gate, plant, message):
    plant(f"c.refuse({message!r})")
    assert [each["change"] for each in gate()] == ["stopped"]


def test_a_kernel_that_one_dtype_lost(gate, plant):
    plant("if c.x.dtype == np.float16: c.refuse('The kernel AdaptiveMaxPool unregistered')")
    (failure,) = gate()
    assert (failure["change"], failure["case"]["tensors"]["x"]["dtype"]) == ("stopped", "float16")


def test_an_api_that_was_removed(gate, write_files):
    text = "mappings: [{source: torch.nn.AdaptiveMaxPool1d, target: mindspore.nn.Removed}]"
    (failure,) = gate("--specs", write_files({"removed.yaml": text}), api="nn.Removed")
    assert failure["change"] == "stopped"
    assert "has no mindspore.nn.Removed" in failure["summary"]


def test_a_bug_that_went_away(gate, plant, write_files):
    specs = write_files({"rule.yaml": RULE % ""})
    plant(WRONG_AT_SIX)
    assert gate("--specs", specs) == []
    plant()
    (failure,) = gate("--specs", specs)
    assert changes([failure]) == [("gone", "at-six")]
    assert shape(failure) == [1, 1, 6] and failure["script"]


def test_a_bug_that_spread_to_other_elements(gate, plant, write_files):
    specs = write_files({"rule.yaml": RULE % "where: window_max % 2 == 0,"})
    plant("if c.x.shape[-1] == 6: return [c.y[0] + (c.y[0] % 2 == 0).astype(c.x.dtype)]")
    assert gate("--specs", specs) == []
    plant(WRONG_AT_SIX)
    assert changes(gate("--specs", specs)) == [("spread", "at-six")]


def test_a_stored_example_that_no_longer_shows_its_rule(gate, plant, write_files):
    case = {
        "call": "torch.nn.functional.adaptive_max_pool1d(x, 6)",
        "tensors": {"x": {"dtype": "float32", "shape": [1, 1, 6], "values": [1, 2, 3, 4, 5, 6]}},
    }
    lines = [{"version": 1}, {"target": f"mindspore.{POOL_1D}", "rule": "at-six", **case}]
    examples = {"examples/adaptive_max_pool1d.jsonl": "\n".join(map(json.dumps, lines))}
    specs = write_files({"rule.yaml": RULE % ""} | examples)
    plant(WRONG_AT_SIX)
    assert gate("--specs", specs) == []
    plant("if c.x.shape[-1] == 6 and c.output_size < 6: return [c.y[0] + 1]")
    (failure,) = gate("--specs", specs)
    assert (failure["change"], failure["case"]["call"]) == ("spread", case["call"])


def test_every_view_names_the_change_and_keeps_a_message_as_text(run, plant, tmp_path):
    message = "<b>&[red] | ``` *x* \x1b[2J é"
    plant(f"if c.x.shape[-1] == 6: c.refuse({message!r})")
    shown = message.replace("\x1b", "\\x1b")
    junit, summary = tmp_path / "gate.xml", tmp_path / "gate.md"
    done = run(
        "gate",
        POOL_1D,
        POOL_2D,
        "nn.AdaptiveMaxPool1d",
        "--no-backward",
        "--junit",
        junit,
        "--summary",
        summary,
    )
    assert done.status == 1
    assert "NEW DIFFERENCE  refuses" in done.stdout and shown in done.stdout

    suite = ElementTree.parse(junit).find("testsuite")
    assert [suite.get(name) for name in ("tests", "failures", "skipped")] == ["3", "2", "1"]
    failure = suite.find("*/failure")
    assert failure.get("type") == "new"
    assert shown in failure.text and "import mindspore" in failure.text

    page = MarkdownIt("commonmark").enable("table").render(summary.read_text(encoding="utf-8"))
    assert page.count("<td>new difference</td>") == 2
    assert "&lt;b&gt;&amp;[red] | ``` *x*" in page and "<b>" not in page
    assert page.count('<code class="language-python">') == 2


def test_what_cannot_run_is_skipped_not_passed(run, tmp_path):
    done = run("gate", "nn.AdaptiveMaxPool1d", "--junit", tmp_path / "gate.xml")
    assert "nothing to compare" in done.stdout and "passed" not in done.stdout
    assert ElementTree.parse(tmp_path / "gate.xml").getroot().get("skipped") == "1"
