"""The command and its folder, on a documented target, which starts no framework."""

import pytest

from compat.backends.worker import Worker
from compat.check.pages.evidence import Listing
from compat.check.pages.listings import run_script
from compat.report.pages.folder import same_text
from compat.report.pages.templating import MARK
from compat.spec.catalog import Catalog

PAGE = "adaptive_max_pool1d.md"
SPEC = """
    op: adaptive_max_pool1d
    mappings:
      - {source: torch.nn.functional.adaptive_max_pool1d, target: paper.pool}
    requires:
      short:
        holds: L < 4
        words: the length {L} is below 4
        note: "Länge <b>x</b> | [a](b) *needs* ceil_mode=True."
        code: 17
"""


@pytest.fixture
def docs(opparity, write_files, tmp_path):
    specs = write_files({"paper/target.yaml": "title: Paper", "paper/adaptive_max_pool1d.yaml": SPEC})

    def run(*arguments, out=tmp_path / "out"):
        options = ("--target", "paper", "--specs", specs, "--cases", 30, "--jobs", 1, "--out", out)
        return opparity("docs", *options, *arguments)

    return run


def contents(folder):
    return {str(each.relative_to(folder)): each.read_bytes() for each in folder.rglob("*") if each.is_file()}


def test_a_documented_target_claims_no_measurement(docs, tmp_path):
    assert docs().status == 0
    for name in ("README.md", PAGE):
        text = (tmp_path / "out" / name).read_text(encoding="utf-8")
        assert "**Documented, not measured.**" in text
        assert "🟢" not in text and "Versions measured" not in text
    assert "make sure that the length `L` is below 4." in text and "**Error code:** `17`" in text
    assert r"Länge \<b\>x\</b\> \| \[a\](b) \*needs\* `ceil_mode=True`." in text


def test_the_index_has_no_column_for_gradients_that_were_not_compared(docs, tmp_path):
    assert docs("--no-backward").status == 0
    assert "| Values | Shape, dtype |" in (tmp_path / "out" / "README.md").read_text(encoding="utf-8")


def test_two_runs_write_the_same_bytes(docs, tmp_path):
    docs()
    docs(out=tmp_path / "again")
    assert contents(tmp_path / "out") == contents(tmp_path / "again")


def test_check_names_each_faulty_file_and_writes_nothing(docs, tmp_path):
    out = tmp_path / "out"
    assert docs("--check").status == 1 and not out.exists()
    docs()
    good = contents(out)
    assert docs("--check").status == 0
    (out / PAGE).write_bytes(good[PAGE].replace(b"below 4", b"below 5"))
    (out / "README.md").unlink()
    (out / "gone.md").write_text(MARK)
    (out / "notes.md").write_text("mine")
    faulty = contents(out)
    checked = docs("--check")
    assert checked.status == 1 and contents(out) == faulty
    for line in (f"{PAGE} is out of date", "README.md is missing", "gone.md is left over", "below 5"):
        assert line in checked.stdout
    docs()
    assert contents(out) == good | {"notes.md": b"mine"}


def test_a_windows_checkout_is_up_to_date(docs, tmp_path):
    docs()
    for name, content in contents(tmp_path / "out").items():
        (tmp_path / "out" / name).write_bytes(b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n"))
    assert docs("--check").status == 0


def test_one_operator_leaves_the_others_in_the_index(docs, tmp_path):
    docs()
    whole = contents(tmp_path / "out")
    assert docs("adaptive_max_pool1d", "--check").status == 0
    assert docs("avg_pool2d").status == 0
    assert contents(tmp_path / "out") == whole


def test_a_readme_of_the_users_is_not_overwritten(docs, tmp_path):
    (tmp_path / "README.md").write_text("mine")
    refused = docs(out=tmp_path)
    assert refused.status == 2 and "was not written by opparity" in refused.stderr
    assert (tmp_path / "README.md").read_text() == "mine" and not (tmp_path / PAGE).exists()


@pytest.mark.parametrize(
    ("content", "cause"), [(b"{", "Invalid JSON"), (b'{"version": 2}', "upgrade"), (b"\xff\xfe{", "UTF-8")]
)
def test_a_faulty_result_is_refused_and_kept(docs, tmp_path, content, cause):
    path = tmp_path / "out" / "results" / "1.json"
    path.parent.mkdir(parents=True)
    path.write_bytes(content)
    refused = docs()
    assert refused.status == 2 and str(path) in refused.stderr and cause in refused.stderr
    assert contents(tmp_path / "out") == {"results/1.json": content}


@pytest.mark.parametrize(
    ("old", "new", "same"),
    [
        ("[0.3333, 1.0000]", "[0.3334, 1.0000]", True),
        ("[1.         2.5       ]", "[0.99999994 2.5 ]", True),
        ("[0.0000, 2.0000]", "[1.4901e-08, 2.0000e+00]", True),
        ("[0.3333]", "[0.3343]", False),
        ("[3., 6.]", "[3., 7.]", False),
        ("[2.5]", "[2.6]", False),
        ("[1.0 -3.4028235e+38]", "[2.0 -3.4028235e+38]", False),
        ("[1e-30]", "[0.0]", False),
        ("[nan]", "[1.0]", False),
        ("[[1000000]]", "[[1000001]]", False),
        ("[[1.0, 2.0]]", "[[1.0], [2.0]]", False),
    ],
)
def test_only_last_digits_of_output_are_forgiven(old, new, same):
    assert same_text(f"```text\n{old}\n```\n", f"```text\n{new}\n```\n") == same
    assert not same_text(f"```python\n{old}\n```\n", f"```python\n{new}\n```\n")


def test_a_script_in_another_language_runs_by_the_workers_command(write_files):
    specs = write_files(
        {"shell/target.yaml": "{title: Shell, language: sh, worker: [sh, '{specs}/worker.sh']}"}
    )
    worker = Worker(Catalog("shell", [specs]).target)
    assert run_script(worker, "echo 7") == Listing("echo 7", "7\n")
    assert run_script(worker, 'echo "$0: too big" >&2; exit 1').error == "example.sh: too big"
    assert run_script(worker, "kill -KILL $$").died == "SIGKILL"
