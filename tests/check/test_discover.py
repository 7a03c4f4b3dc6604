import numpy as np
import pytest
import yaml

from compat.cases.case import Case
from compat.cases.generator import Generator
from compat.check.discover.atoms import all_atoms, numeric_columns
from compat.check.discover.observing import SAMPLES, Observation, observe, pack
from compat.check.discover.running import discover
from compat.check.discover.search import Search
from compat.report.discover_records import spec_text
from compat.spec.expression import Undefined, expression
from compat.spec.features import UNKNOWN
from compat.spec.functions import truth

API = "mindspore.nn.AdaptiveMaxPool1d"
KEY = f"torch.nn.AdaptiveMaxPool1d -> {API}"
# It has the name of the shipped file, so it replaces that one with its limits and differences.
BARE = f"""
mappings:
  - source: torch.nn.AdaptiveMaxPool1d
    target: {API}
parameters:
  output_size: {{value: compact(outputs)}}
"""


@pytest.fixture(scope="module")
def bare(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bare")
    (folder / "adaptive_max_pool1d.yaml").write_text(BARE)
    return folder


@pytest.fixture(scope="module")
def discovery(bare, session_with):
    return discover(session_with(specs=(bare,), cases=600, backward=False), KEY)


def test_it_finds_the_rank_the_dtypes_and_the_missing_parameter_again(discovery):
    (mapping,) = yaml.safe_load(spec_text([discovery]))["mappings"]
    assert mapping["ranks"] == [3]
    assert mapping["dtypes"] == ["float16", "float32"]
    assert mapping["parameters"] == {"return_indices": None}


def test_it_finds_the_divisibility_rule_again(discovery):
    (found,) = [each for each in discovery.proposals if each.condition == "not all(divisible)"]
    assert (found.precision, found.recall, found.confirmed) == (1, 1, True)
    assert found.trial.case.input.size <= 3
    assert discovery.terms["requires"][found.rule]["holds"] == "all(divisible)"


def test_the_printed_spec_loads_and_explains_the_refusals(discovery, write_files, opparity, shared_workers):
    folder = write_files({"adaptive_max_pool1d.yaml": BARE, "found.yaml": spec_text([discovery])})
    arguments = ["--specs", folder, "--seed", 5, "--cases", 200, "--no-backward", "--format", "json"]
    (mapping,) = opparity("check", API, *arguments).json["mappings"]
    refusals = [each for each in mapping["findings"] if "refuses" in each["kinds"]]
    assert len(refusals) >= 4 and all(each["rules"] for each in refusals)
    assert mapping["disproved"] == []
    assert discovery.still_unexplained < discovery.new_unexplained / 20


def test_the_command_prints_figures_and_yaml(bare, opparity, shared_workers):
    done = opparity("discover", API, "--specs", bare, "--cases", 100, "--no-backward")
    assert done.status == 1
    assert "precision 100%" in done.stdout and "recall 100%" in done.stdout
    assert "\n    ranks: [3]\n" in done.stdout


def test_nothing_is_proposed_where_the_specs_explain_all(opparity, shared_workers):
    done = opparity("discover", API, "--cases", 20, "--format", "json")
    assert done.status == 0
    assert [(each["proposals"], each["cases"] >= 20) for each in done.json["mappings"]] == [([], True)]


def test_too_many_cases_are_refused(opparity):
    done = opparity("discover", API, "--cases", 10**6)
    assert done.status == 2 and "limited to 10,000 cases" in done.stderr


def searched(values, differs):
    observations = [Observation(each, {}, set(), None) for each in values]
    search = Search(all_atoms(observations, numeric_columns(observations)), len(values))
    found = search.best(differs, np.zeros(len(values), np.uint32), ~differs)
    return found and {each.text for each in found.atoms}


@pytest.fixture(scope="module")
def table():
    random = np.random.default_rng(0)
    return [
        {
            "size": int(a),
            "kernel": int(b),
            "ceil": bool(c % 2),
            "mode": "abc"[c % 3],
            "pads": (int(d), int(e)),
        }
        for a, b, c, d, e in random.integers([1, 1, 0, 0, 0], [30, 6, 6, 3, 3], (600, 5))
    ]


@pytest.mark.parametrize(
    "atoms",
    [["ceil"], ["size % kernel != 0", "ceil"], ["mode == 'b'", "any(pads > 1)"], ["size < kernel"]],
    ids=str,
)
def test_the_search_recovers_a_planted_condition(table, atoms):
    planted = expression(" and ".join(atoms))
    differs = np.array([planted.holds(each) for each in table])
    found = searched(table, differs)
    assert len(found) == len(atoms)
    assert [expression(" and ".join(found)).holds(each) for each in table] == list(differs)


def test_the_search_makes_nothing_of_noise(table):
    assert searched(table, np.random.default_rng(1).random(len(table)) < 0.1) is None


class Known(dict):
    def __getitem__(self, name):
        if (value := super().__getitem__(name)) is UNKNOWN:
            raise Undefined(name)
        return value


def test_a_feature_that_reads_the_targets_result_is_no_candidate(session):
    (mapping,) = session.catalog.select(["mindspore.nn.LPPool1d"])
    call = session.catalog.parse_source_call("nn.LPPool1d(2, 2)(x)")
    [trial] = session.run(mapping, [Case(call, {"x": np.ones((1, 1, 4), np.float32)})])
    with np.errstate(all="ignore"):
        names = observe(session.setting, mapping, trial).values.keys()
    assert mapping.features.keys() - names == {"counts_as_zero", "root_error", "slope_error"}


@pytest.mark.parametrize("api", ["mindspore.nn.AvgPool2d", "mindspore.ops.grid_sample"])
def test_each_atom_means_what_its_text_says(session, api):
    (mapping,) = session.catalog.select([api])
    generator = Generator(mapping, session.setting.source_signatures[mapping.source], 0, 1)
    trials = session.run(mapping, [generator.case(at) for at in range(25)])
    with np.errstate(all="ignore"):
        observations = [observe(session.setting, mapping, each) for each in trials if each.state == "same"]
        atoms = all_atoms(observations, numeric_columns(observations))
        assert len(atoms) > 100
        for atom in atoms:
            for observation, bits in zip(observations, atom.bits, strict=True):
                try:
                    texts = (atom.text, atom.opposite)
                    yes, no = (truth(expression(text)(Known(observation.values))) for text in texts)
                except Undefined:
                    assert not bits, atom.text
                    continue
                if bits:  # an atom may hold back where a feature is not a number
                    assert pack(np.broadcast_to(yes, SAMPLES)) == bits, atom.text
                    assert np.all(yes != no), atom.opposite
