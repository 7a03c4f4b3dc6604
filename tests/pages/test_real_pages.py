"""The pages of two operators, made once on the real frameworks."""

import re
import subprocess
import sys
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from compat.check.options import Options
from compat.check.pages.cures import find_cure, needs_cure
from compat.check.pages.evidence import Example, Listing
from compat.check.pages.gather import gather
from compat.check.pages.listings import run_script
from compat.check.pages.measurements import measurements
from compat.check.pages.plain import ordinary_cases
from compat.check.pages.traps import find_traps
from compat.report.pages import render_pages
from compat.report.pages.section import Section

PAGE = "adaptive_max_pool1d.md"
SCRIPT_AND_OUTPUT = re.compile(r"(?s)```python\n(import (?:(?!```).)*)```\n\n```text\n(.*?)```")


@pytest.fixture(scope="module")
def gathered():
    return gather(["nn.AdaptiveMaxPool1d", "lp_pool3d"], Options(jobs=1))


@pytest.fixture(scope="module")
def files(gathered, tmp_path_factory):
    return render_pages(gathered, *measurements(gathered.result, tmp_path_factory.mktemp("pages")))


def section(page, rule):
    return re.search(rf"(?s)### \d+\. [^\n]*\(`{rule}`\)\n(.*?)\n##", page)[1]


def test_a_page_has_all_that_the_vendors_page_has(files):
    for expected in (
        "| `torch.nn.AdaptiveMaxPool1d` | `mindspore.nn.AdaptiveMaxPool1d` |",
        "| `torch.nn.functional.adaptive_max_pool1d` | `mindspore.ops.adaptive_max_pool1d` |",
        "torch.nn.AdaptiveMaxPool1d(output_size, return_indices=False)(input)",
        "mindspore.nn.AdaptiveMaxPool1d(output_size)(x)",
        "/generated/torch.nn.AdaptiveMaxPool1d.html)",
        "/api_python/nn/mindspore.nn.AdaptiveMaxPool1d.html)",
        "take no 2-D input, no bfloat16 or float64 input and no `return_indices` argument.",
        "| Categories | Subcategories | PyTorch | MindSpore | Differences |",
        "| Parameter 2 | `return_indices` | - |",
        "| Input | Single input | `input` | `x` |",
        "| `torch.nn.AdaptiveMaxPool1d` | 2, 3 | ✓ | ✓ | ✓ | ✓ |",
        "| `mindspore.nn.AdaptiveMaxPool1d` | 3 | ✓ | ✗ | ✓ | ✗ |",
    ):
        assert expected in files[PAGE]


def test_a_difference_shows_its_results_the_wrong_side_and_a_cure(files):
    text = section(files[PAGE], "minus-infinity")
    assert "**Departs from the oracle:** MindSpore." in text
    assert re.search(r"\nPyTorch .*-inf.*\nMindSpore .*-3\.4028235e\+38.*\nOracle .*-inf", text)
    assert "**Write instead:** `compat.exact.AdaptiveMaxPool1d(" in text


@pytest.mark.parametrize(
    ("kinds", "effect"), [(["values", "gradient"], "Other values"), (["crash"], "Crash in the backward pass")]
)
def test_a_heading_puts_no_wrong_values_in_the_backward_pass(gathered, catalog, kinds, effect):
    topics = (topic for evidence in gathered.pages for topic in evidence.topics)
    topic = next(each for each in topics if each.example and each.example.backward)
    assert Section(1, replace(topic, kinds=kinds), [catalog.by_key[topic.mappings[0]]], {}).effect == effect


def test_the_replacement_is_offered_only_where_it_is_needed(files):
    assert "compat.exact" not in files[PAGE].partition("## Each difference in detail")[0]
    assert "print(compat.exact.LPPool3d(" in files["lp_pool3d.md"]


def test_a_fresh_interpreter_prints_the_outputs_on_the_page(files, root):
    pairs = SCRIPT_AND_OUTPUT.findall(files[PAGE] + files["lp_pool3d.md"])
    printing = [(code, output) for code, output in pairs if "Error" not in output]
    assert len(printing) > 15
    program = "".join(code for code, _ in printing)
    done = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, cwd=root, check=True
    )
    assert done.stdout.split() == "".join(output for _, output in printing).split()


def test_every_script_ends_as_its_call_does(gathered):
    examples = [each for page in gathered.pages for each in page.examples]
    assert not any(each.astray for each in examples)
    plain = next(iter(gathered.pages[0].plain.values()))
    assert replace(plain, target=Listing("print(y)", "", "NameError")).astray


def test_the_map_shows_which_lengths_are_refused(gathered, files):
    drawn = next(each.size_map for each in gathered.pages[0].topics if each.cause == "length-divisible")
    assert drawn.parameter == "output_size"
    expected = [["refused" if n % p else "same" for n in drawn.lengths] for p in drawn.values]
    assert list(map(list, drawn.cells)) == expected
    image = ElementTree.fromstring(files["maps/adaptive_max_pool1d-length-divisible.svg"])
    squares = [each.get("class") for each in image.iter("{http://www.w3.org/2000/svg}rect")]
    assert [each for each in squares if each] == [*(c for row in expected for c in row), "same", "refused"]


def test_every_local_link_leads_somewhere(files):
    for name in ("README.md", PAGE, "lp_pool3d.md"):
        headings = re.findall(r"(?m)^#+ (.*)", files[name])
        anchors = {"#" + re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}
        links = set(re.findall(r"\]\((?!http)([^)]+)\)", files[name]))
        assert links and links <= {*files, *anchors, "results"}


def test_the_index_never_shows_what_did_not_run_as_the_same(files):
    rows = {line.split("`")[1]: line for line in files["README.md"].splitlines() if "| [`" in line}
    assert rows["nn.AdaptiveMaxPool1d"].startswith("| 🟡 ") and "| Gradient |" in files["README.md"]
    assert rows["nn.LPPool3d"].startswith("| ⚪ ") and "no counterpart" in rows["nn.LPPool3d"]


def test_the_index_tells_ordinary_input_from_unusual(files):
    [row] = [line for line in files["README.md"].splitlines() if "[`nn.AdaptiveMaxPool1d`" in line]
    sign, _, _, values, _, shape, _, refused, *_ = (cell.strip() for cell in row.split("|")[1:])
    # The values differ for NaN and -inf alone, but a length that does not divide is refused for any input.
    assert (sign, values, shape, refused) == ("🟡", "○", "", "●")


def test_a_page_compares_the_recorded_versions(gathered, tmp_path):
    current, _ = measurements(gathered.result, tmp_path)
    (tmp_path / "results").mkdir()
    for version, knows_the_rule in (("2.9.0", True), ("2.7.0", False)):
        older = current.model_copy(deep=True, update={"target": replace(current.target, version=version)})
        for mapping in older.mappings:
            if mapping.rules.pop("minus-infinity", None) and knows_the_rule:
                mapping.absent.append("minus-infinity")
        (tmp_path / older.file_name).write_text(older.text())
    page = render_pages(gathered, *measurements(gathered.result, tmp_path))[PAGE]
    assert f"| Difference | APIs | 2.7.0 | 2.9.0 | {current.target.version} |" in page
    assert re.search(r"\| `minus-infinity`: .* \| both \| not run \| no \| yes \|", page)


def test_the_traps_of_max_pool2d_are_found_by_running(session):
    layer, function = (session.catalog.select([name])[0] for name in ("nn.MaxPool2d", "ops.max_pool2d"))
    traps = find_traps(session, layer, ordinary_cases(session, layer))
    assert (traps[0].parameters, traps[0].positional, traps[0].wrong.kinds) == (("stride",), False, ["shape"])
    assert "pad_mode" in {name for each in traps for name in each.parameters}
    swapped = [
        each for each in find_traps(session, function, ordinary_cases(session, function)) if each.positional
    ]
    assert [set(each.parameters) for each in swapped] == [{"ceil_mode", "return_indices"}]


def test_a_call_that_does_not_agree_is_no_cure(gathered, session):
    example = next(each.example for each in gathered.pages[0].topics if each.cause == "minus-infinity")
    uncured = Example(example.mapping, example.trial, example.cause)
    assert needs_cure(uncured)
    assert find_cure(session, uncured, session.catalog.mappings) is None


def test_a_script_cannot_harm_the_next(session):
    worker = session.workers[0]
    assert run_script(worker, "import torch\ntorch.zeros = None\nprint(1)\n[][0]").error.startswith(
        "IndexError"
    )
    assert run_script(worker, "import os\nos.abort()").died == "SIGABRT"
    assert run_script(worker, "import torch\nprint(torch.zeros(1), 'é')").printed == "tensor([0.]) é\n"


def test_record_stores_a_result_and_no_page(opparity, shared_workers, session, tmp_path):
    for api in ("ops.adaptive_max_pool1d", "ops.adaptive_avg_pool1d"):
        assert opparity("docs", api, "--record", "--cases", 10, "--out", tmp_path).status == 0
    (path,) = (each for each in tmp_path.rglob("*") if each.is_file())
    assert path == tmp_path / "results" / f"{session.setting.target.version}-cpu-pynative.json"
    assert path.read_text().count('"verdict": "differs"') == 2
