"""A value that other code replaces must not be taken for the one that the source shows first."""

import json
import textwrap

import pytest

HEAD = "import dataclasses, torch\nfrom torch import nn\nimport torch.nn.functional as F\n"
UP = "class Up:\n def __init__(self): self.how = 'nearest'\n"
RESIZE = "F.interpolate(x, (8, 8), mode={})"
FORWARD = f" def forward(self, x): return {RESIZE.format('self.how')}\n"
SETTINGS = "HOW = 'nearest'\nOPTIONS = {'mode': 'nearest'}\n"
BY_OPTIONS = "def f(x): return F.interpolate(x, (8, 8), **OPTIONS)\n"
LAYER = "nn.Upsample((8, 8))"


@pytest.fixture
def audited(opparity, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(model, other="", options=("--no-run",)):
        for name, code in (("model.py", model), ("other.py", other)):
            (tmp_path / name).write_text(HEAD + code)
        return opparity("audit", ".", *options)

    return run


@pytest.fixture
def verdict(audited):
    def run(*files):
        (site,) = audited(*files, options=["--no-run", "--format", "json"]).json["sites"]
        return site["verdict"]

    return run


@pytest.mark.parametrize(
    ("model", "other"),
    [
        (f"up = {LAYER}\nup.mode = 'bicubic'", ""),
        (f"up = {LAYER}\nsetattr(up, 'mode', args.mode)", ""),
        (f"up = {LAYER}", "from model import up\nup.mode = args.mode"),
        (f"class N:\n def __init__(self): self.up = {LAYER}\n def f(self, how): self.up.mode = how", ""),
        ("class U(nn.Upsample):\n def __init__(self):\n  super().__init__(8)\n  self.mode = 'bicubic'", ""),
        (f"net = nn.Sequential({LAYER})", "for m in net.modules(): m.mode = 'bicubic'"),
        (UP + FORWARD + "u = Up()\nu.how = name", ""),
        (UP + FORWARD, "def tune(net): net.up.how = name"),
        (UP + FORWARD + " def set(self, key, value): setattr(self, key, value)", ""),
        (UP + FORWARD + " def later(self):\n  def hook(): self.how = name", ""),
        (UP + FORWARD, "import model\nclass Fine(model.Up):\n def tune(self): self.how = 'bicubic'"),
        ("class Up:\n how = 'nearest'\n" + FORWARD, "from model import Up\nclass B(Up): how = 'bicubic'"),
        ("class Up:\n how = 'nearest'\n" + FORWARD + "Up.how = name", ""),
        ("@dataclasses.dataclass\nclass Up:\n how: str = 'nearest'\n" + FORWARD, ""),
        ("class Up(BaseModel):\n how: str = 'nearest'\n" + FORWARD, ""),
        (
            "class A:\n def __init__(self, how): self.how = how\n"
            "class B(A):\n def fast(self): self.how = 'nearest'\n" + FORWARD,
            "",
        ),
        (
            "from other import A\nclass B(A):\n" + FORWARD,
            "class A:\n how = 'nearest'\n def __init__(self, how): self.how = how",
        ),
        (
            "from other import A\nclass B(A):\n def fast(self): self.how = 'nearest'\n" + FORWARD,
            "class A: ...",
        ),
        (SETTINGS + f"def f(x): return {RESIZE.format('HOW')}", "import model\nmodel.HOW = name"),
        (f"import other\nother.HOW = name\n{RESIZE.format('other.HOW')}", SETTINGS),
        (SETTINGS + BY_OPTIONS + "def configure(**more): OPTIONS.update(more)", ""),
        (SETTINGS + BY_OPTIONS + "def configure():\n mine = OPTIONS\n mine['mode'] = name", ""),
        (SETTINGS + BY_OPTIONS, "from model import OPTIONS\nOPTIONS['mode'] = name"),
        ("o = {'mode': 'nearest'}\nalias = o\nalias['mode'] = name\nF.interpolate(x, 8, **o)", ""),
    ],
)
def test_a_value_that_is_replaced_is_not_the_same(verdict, model, other):
    assert verdict(model, other) == "depends"


@pytest.mark.parametrize(
    ("model", "other"),
    [
        (f"up = {LAYER}\nconv = nn.Conv2d(1, 1, 1)\nconv.mode = 'bicubic'", ""),
        (f"up = {LAYER}", "args.mode = 'train'\ncache.mode = name"),
        (f"up = {LAYER}\nup.recompute_scale_factor = None\nup.name = name", ""),
        (f"up = {LAYER}\nclass Run:\n def __init__(self): self.mode = 'bicubic'", ""),
        ("class U(nn.Upsample):\n mode = 'bicubic'\n def __init__(self): super().__init__(8)", ""),
        (UP + FORWARD + "class Other: ...\no = Other()\no.how = name", ""),
        (UP + FORWARD + " def add(self, i, layer): setattr(self, f'layer{i}', layer)", ""),
        (UP + FORWARD, "import argparse\nargs = argparse.Namespace()\nargs.how = name"),
        ("class A:\n def __init__(self, how): self.how = how\n" + UP.replace("Up", "B(A)") + FORWARD, ""),
        ("from other import A\nclass B(A):\n" + FORWARD, "class A: how = 'nearest'"),
        (SETTINGS + f"def f(x): return {RESIZE.format('HOW')}", "thing.HOW = name"),
        (SETTINGS + BY_OPTIONS + "def g():\n OPTIONS = {}\n OPTIONS['mode'] = name", ""),
        (SETTINGS + BY_OPTIONS + "def g():\n mine = dict(OPTIONS)\n mine['mode'] = name", ""),
    ],
)
def test_another_objects_attribute_raises_no_alarm(verdict, model, other):
    assert verdict(model, other) == "same"


def test_the_replacement_takes_what_was_assigned(audited, shared_workers):
    code = "pool = nn.MaxPool2d(3, 2)\npool.ceil_mode = True\npool.stride = 1\nlayers[4].padding = 1"
    printed = " ".join(audited(code, options=()).stdout.split())
    assert "stride=stride, pad_mode='pad', ceil_mode=ceil_mode) (run: the same" in printed
    assert "model.py:5 sets ceil_mode after the module is built" in printed
    assert "which only a trace shows: padding at model.py:7." in printed


@pytest.mark.parametrize("name", ["kind + '_pool1d'", "'%s_pool1d' % kind", "'{}_pool1d'.format(kind)"])
def test_a_name_that_is_put_together_is_any_api_that_fits(audited, name):
    sites = audited(f"getattr(F, {name})(x, 2)", options=["--no-run", "--format", "json"]).json["sites"]
    assert {"avg_pool1d", "adaptive_max_pool1d"} < {site["api"].rpartition(".")[2] for site in sites}


def test_verify_does_not_replay_a_layer_that_was_changed(opparity, tmp_path, shared_workers):
    port = """
        import copy
        from mindspore import nn, ops
        up = copy.deepcopy(nn.Upsample((8, 8)))
        up.mode, up.label = "nearest", "as it was"
        up(ops.ones((1, 1, 4, 4)))
        up.mode = "bicubic"
        up(ops.ones((1, 1, 5, 5)))
    """
    (tmp_path / "port.py").write_text(textwrap.dedent(port))
    assert opparity("trace", "-o", tmp_path / "port.json", tmp_path / "port.py").status == 0
    calls = json.loads((tmp_path / "port.json").read_text())["calls"]
    assert [call.get("changed") for call in calls] == [None, ["mode"]]
    originals = [call | {"api": "torch.nn.Upsample", "changed": []} for call in calls]
    (tmp_path / "original.json").write_text(json.dumps({"schema": 1, "calls": originals}))
    result = opparity("verify", tmp_path / "original.json", tmp_path / "port.json", "--format", "json")
    (site,) = result.json["sites"]
    assert site["verdict"] == "unchecked" and "sets mode" in site["reason"]
