import codecs
import shutil
from dataclasses import replace

import pytest

from compat.check.options import Options
from compat.check.session import recorded_setting
from compat.errors import InputError
from compat.spec.catalog import Catalog
from compat.spec.model import Environment
from compat.spec.schema import TargetSpec
from compat.spec.shipped import SHIPPED
from compat.spec.yaml_file import MAX_BYTES, read_model

KEY = "torch.nn.AdaptiveMaxPool1d -> mindspore.nn.AdaptiveMaxPool1d"
HEAD = "mappings:\n  - source: torch.nn.AdaptiveMaxPool1d\n    target: mindspore.nn.AdaptiveMaxPool1d\n"
OPERATOR = "apis: {torch.nn.AdaptiveMaxPool1d: {}}\n"
ADDED = "apis: {}\nop: adaptive_max_pool1d\n"
RULE = "differences:\n  mine:\n    kind: values\n    note: Größer als 池化.\n"
FAULT = RULE.replace("differences", "faults")


@pytest.fixture
def load(tmp_path):
    """A user's file on top of shipped specs that are cut down to one operator, which load faster."""
    with pytest.MonkeyPatch.context() as patch:
        for side in ("torch", "mindspore"):
            (folder := tmp_path / "shipped" / side).mkdir(parents=True)
            for pattern in ("_*", "source.yaml", "target.yaml", "*.json", "adaptive_max_pool1d.yaml"):
                for path in (SHIPPED / side).glob(pattern):
                    shutil.copy(path, folder)
        patch.setattr("compat.spec.folders.SHIPPED", tmp_path / "shipped")

        def with_file(content, name="mine.yaml"):
            (own := tmp_path / "own").mkdir(exist_ok=True)
            (own / name).write_bytes(content.encode() if isinstance(content, str) else content)
            return Catalog(specs=[own])

        yield with_file


def test_the_48_apis_are_described_and_listed(catalog):
    assert len(catalog.operator_of) == 48
    assert sum("pool" in api.lower() for api in catalog.operator_of) == 40
    assert {each.source for each in catalog.mappings} == set(catalog.operator_of)
    assert all(each.oracle for each in catalog.operators.values())
    assert [each.target for each in catalog.select(["nn.LPPool3d"])] == [None]


@pytest.mark.parametrize(
    ("pattern", "sources"),
    [
        ("torch.nn.MaxPool2d", {"torch.nn.MaxPool2d"}),
        ("F.max_pool2d", {"torch.nn.functional.max_pool2d"}),
        ("ms.ops.max_pool2d", {"torch.nn.functional.max_pool2d"}),
        ("max_pool2d", {"torch.nn.MaxPool2d", "torch.nn.functional.max_pool2d"}),
        ("LPPool*", {f"torch.nn.LPPool{dims}d" for dims in (1, 2, 3)}),
    ],
)
def test_selecting(catalog, pattern, sources):
    assert {each.source for each in catalog.select([pattern])} == sources


def test_a_new_file_adds_to_a_mapping(catalog, load):
    assert set(load(HEAD + RULE).by_key[KEY].rules) == {*catalog.by_key[KEY].rules, "mine"}


def test_a_file_with_the_name_of_a_shipped_one_replaces_it(load):
    assert list(load(HEAD + RULE, "adaptive_max_pool1d.yaml").by_key[KEY].rules) == ["mine"]


def test_without_removes_a_rule(catalog, load):
    assert set(catalog.by_key[KEY].rules) - set(load(HEAD + "without: rank").by_key[KEY].rules) == {"rank"}


def test_a_bom_and_crlf_change_nothing(load):
    rule = load(codecs.BOM_UTF8 + (HEAD + RULE).replace("\n", "\r\n").encode()).by_key[KEY].rules["mine"]
    assert (rule.note, str(rule.place)[-11:]) == ("Größer als 池化.", "mine.yaml:5")


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (HEAD + "rnaks: [3]", 4, "unknown key rnaks. Did you mean ranks?"),
        (HEAD + "dtypes: [float33]", 4, "Did you mean float32?"),
        (HEAD + "ranks: [3]\nranks: [4]", 5, "the key ranks appears twice"),
        (HEAD + "ranks: [3\ndtypes: 1", 5, "not valid YAML"),
        (HEAD + "version: 2", 4, "upgrade it to read format 2"),
        (HEAD + "version: 0", 4, "there is no format 0; write 1"),
        (HEAD + "include: _lacking.yaml", 4, "there is no file _lacking.yaml"),
        (HEAD + "include: ../mine.yaml", 4, "there is no file ../mine.yaml"),
        (HEAD + "include: nnef/../mine.yaml", 4, "there is no file nnef/../mine.yaml"),
        (HEAD + "without: rnak", 4, "Did you mean rank?"),
        (HEAD + "parameters:\n  output_sizes: null", 5, "Did you mean output_size?"),
        (HEAD + "parameters:\n  output_size: output_sise", 5, "Did you mean output_size?"),
        (HEAD + "requires:\n  mine: {holds: L > 1}", 5, "the key note is missing"),
        (HEAD + RULE + "    when: rnak == 3", 5, "there is no feature rnak. Did you mean rank?"),
        (HEAD + RULE + "    beside: torch-none", 8, "there is no fault torch-none"),
        (HEAD + "shares:\n  torch-none: true", 5, "there is no fault torch-none"),
        (HEAD + RULE.replace("values", "crash") + "    beside: a", 8, "only a target's rule for values"),
        (HEAD + RULE + "    as_if: {output: 1}", 8, "the oracle has no parameter output"),
        (HEAD + RULE + "    when: L.real", 8, "not part of the condition language"),
        (HEAD + RULE + "    when: " + "L + " * 300 + "1", 8, "limited to 1000 characters"),
        (HEAD + "requires:\n  mine:\n    note: n\n    holds: L" + " + L" * 249, 1, "limited to"),
        (HEAD + "requires:\n  mine:\n    note: n\n    holds: 'L > 1 # why'", 7, "comment"),
        (HEAD + RULE + "    versions: newest", 8, "versions"),
        (HEAD + RULE + "    modes: grahp", 8, "there is no mode grahp. Did you mean graph?"),
        (HEAD + RULE + "    modes: jit", 8, "The modes are pynative, graph."),
        (HEAD + RULE + "    devices: CPU, GPU", 8, "write several as a list"),
        (HEAD + RULE + "    only: '*MaxPol*'", 8, "no API matches *MaxPol*."),
        (HEAD + RULE + "    only: AdaptiveMaxPool1d", 8, "Did you mean torch.nn.AdaptiveMaxPool1d?"),
        (ADDED + FAULT + "    modes: graph", 7, "The modes are eager."),
        (HEAD + RULE.replace("values", "value"), 6, "kind"),
        (HEAD + RULE.replace("values", "[]"), 6, "kind"),
        (
            HEAD.replace("torch.nn.AdaptiveMaxPool1d", "torch.nn.AdaptiveMaxPol1d"),
            2,
            "Did you mean torch.nn.",
        ),
        ("", 1, "expected keys and values"),
        ("- a list", 1, "expected keys and values"),
        (OPERATOR + "oracle: max_pol", 2, "Did you mean max_pool?"),
        (ADDED + "unsafe: rnak > 3", 3, "there is no feature rnak"),
        (ADDED + "domain:\n  output_size: {usual: 1, steady: rnak}", 4, "there is no feature rnak"),
    ],
    ids=lambda value: ascii(value)[-24:],
)
def test_a_faulty_spec_gets_its_file_line_and_cause(load, text, line, cause):
    with pytest.raises(InputError) as caught:
        load(text)
    assert f"mine.yaml:{line}: " in str(caught.value)
    assert cause in str(caught.value)


def test_a_target_can_include_a_fragment_of_another(catalog):
    native, exact = (
        each.of_source("torch.nn.MaxPool2d")[0] for each in (catalog, Catalog("mindspore-exact"))
    )
    assert exact.rule("graph-subnormals").place.path == native.rule("graph-subnormals").place.path


@pytest.mark.parametrize("target", ["mine", "mindspore"], ids=["borrowed", "below its target.yaml"])
def test_a_target_may_lack_a_mode_that_the_files_of_others_name(write_files, target):
    files = {"target.yaml": "title: Mine", "pool.yaml": HEAD + "include: mindspore/_graph_maximum.yaml"}
    mapping = Catalog(target, [write_files(files, target)]).by_key[KEY]
    assert ("graph",) in [rule.modes for rule in mapping.rules.values()]


def test_a_fault_can_be_kept_to_some_apis(load):
    catalog = load(ADDED + FAULT + "    only: '*.functional.*'\n    alone: true\n    when: L == 7")
    setting = recorded_setting(catalog, Options())
    for mapping in catalog.mappings:
        is_named = ".functional." in mapping.source
        assert ("mine" in [rule.id for rule in setting.rules(mapping)]) is is_named
        assert ("L == 7" in [each.text for each in setting.unsafe_conditions(mapping)]) is is_named


def test_fragments_that_include_each_other(load, tmp_path):
    (tmp_path / "own").mkdir()
    (tmp_path / "own/_loop.yaml").write_text("include: _loop.yaml")
    with pytest.raises(InputError, match="without end"):
        load(HEAD + "include: _loop.yaml")


def test_includes_cannot_multiply_without_limit(load, tmp_path):
    (tmp_path / "own").mkdir()
    for level in range(6):
        (tmp_path / f"own/_{level}.yaml").write_text(f"include: {[f'_{level + 1}.yaml'] * 100 * (level < 5)}")
    with pytest.raises(InputError, match="limited to"):
        load(HEAD + "include: _0.yaml")


LAUGHS = "a0: &a0 [1, 1]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1},' * 9}]\n" for n in range(1, 30))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"#" * (MAX_BYTES + 1), "limited to 1,048,576 bytes"),
        (b"a: " + b"[" * 33 + b"]" * 33, "32 levels of nesting"),
        (b"a: " + b"[" * 100_000, "nesting"),
        (LAUGHS.encode(), "with aliases expanded"),
        (b"a: &a [*a]", "with aliases expanded"),
        (HEAD.encode("utf-16"), "not UTF-8"),
        (b"a: \0", "not valid YAML"),
        (b"? [a]\n: 1", "not valid YAML"),
        (b"a: !!timestamp b", "not valid YAML"),
        (b"a: !!bool b", "not valid YAML"),
    ],
    ids=lambda value: ascii(value[:16]),
)
def test_a_file_past_a_limit_is_refused(tmp_path, content, cause):
    (path := tmp_path / "spec.yaml").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_model(path, TargetSpec)


def test_a_spec_cannot_run_code(load, tmp_path):
    with pytest.raises(InputError, match="not valid YAML"):
        load(f"mappings: !!python/object/apply:os.mkdir ['{tmp_path / 'made'}']")
    assert not (tmp_path / "made").exists()


def test_a_rule_can_be_limited_to_versions_devices_and_modes(load):
    scope = "    versions: '>=2.8,<2.10'\n    source_versions: <2.13\n    devices: cpu\n    modes: [graph]"
    rule, inside = (
        load(HEAD + RULE + scope).by_key[KEY].rules["mine"],
        Environment("M", "2.8.0rc1", "CPU", "graph"),
    )
    source = Environment("P", "2.12.1", "CPU", "eager")
    assert rule.is_active(source, inside)
    assert not rule.is_active(replace(source, version="2.13.0.dev20260101"), inside)
    assert rule.is_active(source, replace(inside, device="CPU:1"))
    for change in ({"version": "2.10.0"}, {"version": "2.7.1"}, {"device": "GPU"}, {"mode": "pynative"}):
        assert not rule.is_active(source, replace(inside, **change))
