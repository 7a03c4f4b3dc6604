"""The line that an audit offers must hold for the site's variables, not for one value of them."""

import json

import pytest

from compat.audit.answers import Answerer
from compat.audit.questions import Way, spellings
from compat.audit.scan.values import Unknown
from compat.check.options import Options
from compat.spec.calls import Ref

pytestmark = pytest.mark.usefixtures("shared_workers")
X = {"shape": [1, 2, 8, 8], "dtype": "float32"}


@pytest.mark.parametrize(
    ("code", "line"),
    [
        (
            "lambda k, p=0: nn.MaxPool2d((1, k), 1, (0, p))",
            "mindspore.nn.MaxPool2d(kernel_size=(1, k), pad_mode='pad', padding=(0, p))",
        ),
        (
            "lambda p=0: F.avg_pool2d(x, 3, 1, (0, p))",
            "mindspore.ops.avg_pool2d(x, kernel_size=3, padding=(0, 0, p, p))",
        ),
        ("lambda h=3: F.adaptive_avg_pool2d(x, [h, w])", "mindspore.ops.adaptive_avg_pool2d(x, (h, w))"),
        ("F.avg_pool1d(x, (k,), 1)", "mindspore.ops.avg_pool1d(x, kernel_size=k)"),
        ("lambda k, s=None: nn.MaxPool2d(k, s)", "compat.exact.MaxPool2d(k, stride=s)"),
        ("lambda s=[1, 3]: nn.MaxUnpool2d(1, s)", "compat.exact.MaxUnpool2d(1, stride=s)"),
        ("lambda p=(0, 1): F.avg_pool2d(x, 3, 1, p)", "compat.exact.avg_pool2d(x, 3, stride=1, padding=p)"),
    ],
)
def test_a_spelling_that_the_source_shows_needs_no_proviso(site_of, code, line):
    site = site_of(code, "--cases=12")
    assert (site["verdict"], site["fix"], "given" in site["fix_evidence"]) == ("same", line, False)
    assert site["translation"] == line or "(for " in site["translation"]


def test_the_line_holds_for_a_default_that_no_guess_is_like(site_of):
    site = site_of("lambda size=0: nn.AdaptiveMaxPool2d(size)", "--cases=6")
    assert (site["rules"], site["fix"]) == (["empty-output"], "compat.exact.AdaptiveMaxPool2d(size)")


@pytest.mark.parametrize(
    ("tensor", "words"), [("x[0]", "x[0]"), ("self.x", "self.x"), ("F.relu(conv(x))", "...")]
)
def test_the_input_is_never_replaced_by_another_tensor(site_of, tensor, words):
    site = site_of(f"F.max_pool2d({tensor}, 2)", "--no-run")
    assert site["translation"] == f"mindspore.ops.max_pool2d({words}, 2)"


@pytest.mark.parametrize(
    ("code", "changed", "last"),
    [
        ("Pool([h, w + 1])", [], "w + 1"),
        ("Pool(a or b)", [], "(a or b)[1]"),
        ("Pool([h])", [], "[h][1]"),
        ("Pool([h, w])", ["kernel_size"], "kernel_size[1]"),
    ],
)
def test_a_part_of_an_argument_is_in_the_sites_words(catalog, code, changed, last):
    way, signature = Way({"kernel_size": [2, 3]}, ("kernel_size",)), catalog.source.signatures
    assert spellings(code, [way], signature["torch.nn.MaxPool2d"], changed)["kernel_size[1]"] == last


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("padding", [Unknown("p"), (0, Unknown("p"))], ids=repr)
def test_each_open_argument_leaves_its_default(padding, seed):
    with Answerer(Options(seed=seed), run=False) as answerer:
        way = Way({"input": Ref("x"), "kernel_size": (1, 3), "padding": padding})
        probes = list(answerer.prober("torch.nn.MaxPool2d", way).off_defaults([]))
    assert [tuple(each.given["padding"]) for each in probes] == [(0, 1)] * 2


@pytest.mark.parametrize(
    ("code", "traced", "line", "lacks"),
    [
        ("nn.MaxPool2d(k)", {"kernel_size": 2, "stride": 2}, "nn.MaxPool2d(kernel_size=k, stride=k)", ""),
        ("nn.MaxPool2d(k, None)", {"kernel_size": 2}, "nn.MaxPool2d(kernel_size=k, stride=k)", ""),
        (
            "nn.MaxPool2d(2, dilation=d)",
            {"kernel_size": 2, "dilation": 2},
            "nn.MaxPool2d(kernel_size=2, stride=2, pad_mode='pad', dilation=d)",
            "",
        ),
        (
            "F.interpolate(x, (4, 4), mode=mode)",
            {"size": [4, 4], "mode": "nearest"},
            "ops.interpolate(x, size=(4, 4), mode=mode)",
            "",
        ),
        (
            "F.interpolate(x, (4, 4), mode='bilinear', antialias=smooth)",
            {"size": [4, 4], "mode": "bilinear", "antialias": False},
            "ops.interpolate(x, size=(4, 4), mode='bilinear')",
            ", leaving out antialias",
        ),
    ],
)
def test_a_traced_value_does_not_take_the_place_of_its_variable(site_of, tmp_path, code, traced, line, lacks):
    name, passed = code.partition("(")[0], {"args": [], "kwargs": traced}
    call = {"api": "torch." + name.replace("F.", "nn.functional."), "file": "model.py", "line": 2}
    if name.startswith("nn."):
        call |= {"init": passed, "call": {"args": [X], "kwargs": {}}}
    else:
        call |= {"call": passed | {"args": [X]}}
    (trace := tmp_path / "trace.json").write_text(json.dumps({"schema": 1, "calls": [call]}))
    site = site_of(code, "--trace", trace)
    assert site["fix"] == f"mindspore.{line}"
    assert site["fix_evidence"] == f"run: the same in 3 cases{lacks}, with the traced values"
