"""A baseline accepts what it was written for, on any seed, and nothing else."""

import json

import pytest

KEY = "torch.nn.functional.adaptive_max_pool1d -> mindspore.ops.adaptive_max_pool1d"
VALUES = "values forward output"


def fault(condition="L == 6", change="y[..., 0] += 1"):
    return f"L, (y,) = c.x.shape[-1], c.y\nif {condition}: {change}\nreturn [y]"


WRITTEN = {}


@pytest.fixture
def baseline(gate, plant, tmp_path):
    """Of one wrong value at a length of 6, which stays planted."""
    plant(fault())
    path = tmp_path / "baseline.json"
    if not WRITTEN:
        assert gate("--baseline", path, "--update") == []
        WRITTEN["text"] = path.read_text()
    path.write_text(WRITTEN["text"])
    return path


def entries(path):
    return json.loads(path.read_text())["mappings"][KEY]["entries"]


def edit(path, change):
    record = json.loads(path.read_text())
    change(record["mappings"][KEY])
    path.write_text(json.dumps(record))


def changes(failures):
    return [each["change"] for each in failures]


def test_an_entry_has_a_condition_and_a_smallest_example(baseline):
    (entry,) = entries(baseline)
    assert (entry["symptom"], entry["when"]) == (VALUES, "L == 6")
    assert entry["example"]["tensors"]["x"]["shape"] == [1, 1, 6]


def test_it_passes_on_new_seeds(gate, baseline):
    assert [gate("--baseline", baseline, "--seed", seed) for seed in range(3)] == [[]] * 3


def test_an_update_that_finds_nothing_new_changes_nothing(gate, baseline):
    text = baseline.read_text().replace('"when"', '"note": "Reported: größe 6",\n          "when"')
    baseline.write_text(text, encoding="utf-8")
    gate("--baseline", baseline, "--update")
    assert baseline.read_text(encoding="utf-8") == text


@pytest.mark.parametrize(
    ("planted_now", "seed", "words"),
    [
        (fault("L in (4, 6)"), 1, "only when L == 6"),
        (fault(change="y += 1"), 1, "other elements"),
        (fault(change="y[..., 0] += 2"), 0, "another amount"),
        (fault("L == 6 and c.x.shape[1] == 1"), 1, "has gone"),
    ],
    ids=["another size", "more elements", "a larger error", "fewer cases"],
)
def test_it_hides_no_second_bug_and_no_change_of_spread(gate, plant, baseline, planted_now, seed, words):
    plant(planted_now)
    (failure,) = gate("--baseline", baseline, "--seed", seed)
    assert failure["change"] == "spread" and words in failure["summary"]


def test_an_entry_without_a_condition_is_still_narrow(gate, plant, baseline):
    edit(baseline, lambda accepted: accepted["entries"][0].pop("when"))
    plant(fault("L in (4, 6)"))
    (failure,) = gate("--baseline", baseline, "--seed", 1)
    assert (failure["change"], failure["case"]["tensors"]["x"]["shape"][-1]) == ("spread", 4)


def test_a_second_bug_of_another_kind_is_new(gate, plant, baseline):
    plant("if c.x.shape[-1] == 4: c.refuse('no')\n" + fault())
    assert changes(gate("--baseline", baseline)) == ["new"]


def test_an_entry_that_changed_its_kind(gate, plant, baseline):
    plant(fault(change="y = y[0]"))
    (failure,) = gate("--baseline", baseline)
    assert (failure["change"], failure["symptom"]) == ("kind", "shape forward output")


def test_an_entry_that_went_away_fails_until_the_next_update(gate, plant, baseline):
    plant()
    assert changes(gate("--baseline", baseline)) == ["gone"]
    gate("--baseline", baseline, "--update")
    assert json.loads(baseline.read_text())["mappings"] == {}


def test_the_example_is_replayed_although_no_generated_case_is_like_it(gate, plant, baseline):
    def move(accepted):
        entry = accepted["entries"][0]
        entry |= {"when": "L == 40", "seen": ""}
        entry["example"]["tensors"]["x"] |= {"shape": [1, 1, 40], "values": list(range(40))}

    edit(baseline, move)
    plant(fault("L == 40"))
    assert gate("--baseline", baseline) == []
    plant()
    assert changes(gate("--baseline", baseline)) == ["gone"]


def test_pins_of_other_cases_give_a_warning_not_a_failure(run, baseline):
    edit(baseline, lambda accepted: accepted["pinned"].update(seed=99))
    done = run("gate", "ops.adaptive_max_pool1d", "--no-backward", "--baseline", baseline)
    assert done.status == 0 and "warning" in done.stdout


@pytest.fixture
def new_rule(write_files):
    rule = """
        mappings:
          - {source: torch.nn.functional.adaptive_max_pool1d, target: mindspore.ops.adaptive_max_pool1d}
        differences:
          at-six: {kind: values, when: L == 6, note: It is wrong at a length of 6.}
    """
    return write_files({"rule.yaml": rule})


def test_an_entry_that_gains_a_rule_gives_a_warning_not_a_failure(run, baseline, new_rule):
    done = run(
        "gate", "ops.adaptive_max_pool1d", "--no-backward", "--baseline", baseline, "--specs", new_rule
    )
    assert done.status == 0 and "A rule now explains" in done.stdout


def test_an_entry_that_gains_a_rule_still_pins_its_cases(gate, plant, baseline, new_rule):
    plant(fault(change="y[..., 0] += 2"))
    assert changes(gate("--baseline", baseline, "--specs", new_rule)) == ["spread"]


def test_an_update_of_one_mapping_keeps_the_others(gate, plant, baseline):
    plant()
    gate("--baseline", baseline, "--update", api="ops.adaptive_max_pool2d")
    assert baseline.read_text() == WRITTEN["text"]


def test_an_accepted_stale_rule_fails_when_its_bug_is_back(gate, plant, new_rule, tmp_path):
    arguments = ("--specs", new_rule, "--baseline", tmp_path / "baseline.json")
    gate(*arguments, "--update")
    assert gate(*arguments) == []
    plant(fault())
    assert [(each["change"], each["rule"]) for each in gate(*arguments)] == [("new", "at-six")]


def test_a_mapping_without_a_kernel_can_be_accepted(gate, plant, tmp_path):
    plant("c.refuse('The kernel AdaptiveMaxPool unregistered')")
    path = tmp_path / "baseline.json"
    gate("--baseline", path, "--update")
    assert gate("--baseline", path, "--seed", 1) == []
    plant()
    assert changes(gate("--baseline", path)) == ["gone"]


def test_a_difference_that_varies_from_run_to_run_is_accepted_unpinned(gate, plant, tmp_path):
    plant(fault(change="y += 1 + os.urandom(1)[0]"))
    path = tmp_path / "baseline.json"
    gate("--baseline", path, "--update")
    assert "seen" not in entries(path)[0]
    assert gate("--baseline", path) == []


def test_a_byte_order_mark_and_crlf_change_nothing(gate, baseline):
    baseline.write_bytes(b"\xef\xbb\xbf" + baseline.read_bytes().replace(b"\n", b"\r\n"))
    assert gate("--baseline", baseline) == []


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (b'"schema": 1', b'"schema": 2', "Upgrade opparity"),
        (b'"schema": 1', b'"schema": "1"', "schema: Input should be 1"),
        (b'"mappings": {', b'<<<<<<< HEAD\n"mappings": {', "not a gate baseline"),
        (b'"schema": 1', b'"schema": 1\xff', "not a gate baseline"),
        (b'"symptom"', b'"symptoms"', "entries.0.symptom"),
        (b"L == 6", b"__import__('os')", "no function __import__"),
        (b'"seen": "', b'"seen": "x', "entries.0.seen"),
        (b"[1, 1, 6]", b"[1, 1, 7]", "do not make a float32 tensor"),
        (b"(x, 1)", b"(x, size=1)", "has no parameter size"),
        (b'"CPU"', b'"Ascend"', "Keep one file for each"),
    ],
)
def test_a_faulty_baseline_is_refused_and_left_untouched(run, baseline, old, new, words):
    content = baseline.read_bytes().replace(old, new)
    baseline.write_bytes(content)
    done = run("gate", "--baseline", baseline, "--update")
    assert done.status == 2 and words in done.stderr and str(baseline) in done.stderr
    assert baseline.read_bytes() == content


def test_bad_usage(run, tmp_path):
    path = tmp_path / "baseline.json"
    assert "--update needs --baseline" in run("gate", "--update").stderr
    assert "write it with --update" in run("gate", "--baseline", path).stderr
    assert "cannot name the baseline" in run("gate", "--baseline", path, "--junit", path).stderr
