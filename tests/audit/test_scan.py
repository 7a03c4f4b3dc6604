import json
import textwrap

import pytest

from compat.audit.scan.files import find_files, patterns
from compat.audit.scan.scanning import Scanning

APIS = [
    "torch.nn.MaxPool2d",
    "torch.nn.AvgPool2d",
    "torch.nn.functional.max_pool2d",
    "torch.nn.functional.interpolate",
]
IMPORTS = "import functools, math, torch; import torch.nn.functional as F; from torch import nn\n"


def scan(files, apis, roots=(), jobs=1, likely=None):
    with Scanning(files, likely or apis, roots, jobs) as scanning:
        return scanning.result(apis)


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else textwrap.dedent(content).encode())


def scanned(folder, files):
    write(folder, files)
    return scan(find_files([folder])[0], APIS, [folder])


def calls(result):
    """Each way of calling, as text: MaxPool2d(3, stride=k)."""
    texts = []
    for use in result.uses:
        for call in use.calls:
            arguments = [*map(repr, call.args), *(f"{name}={value!r}" for name, value in call.kwargs.items())]
            texts.append(f"{use.api.rpartition('.')[2]}({', '.join(arguments)})")
    return texts


@pytest.mark.parametrize(
    "code",
    [
        "import torch; torch.nn.MaxPool2d(3)",
        "import torch as t; t.nn.MaxPool2d(3)",
        "import torch.nn; torch.nn.MaxPool2d(3)",
        "import torch.nn as layers; layers.MaxPool2d(3)",
        "from torch.nn import MaxPool2d as Pool; Pool(3)",
        "from torch.nn import *; MaxPool2d(3)",
        "from torch import *; nn.MaxPool2d(3)",
        "from torch.nn.modules.pooling import MaxPool2d; MaxPool2d(3)",
        "import torch; nn = torch.nn; nn.MaxPool2d(3)",
        "def f():\n from torch import nn\n return nn.MaxPool2d(3)",
        "try:\n from torch import nn\nexcept ImportError:\n nn = None\nnn.MaxPool2d(3)",
        "import importlib; importlib.import_module('torch.nn').MaxPool2d(3)",
        IMPORTS + "Pool = nn.MaxPool2d; Again = Pool; Again(3)",
        IMPORTS + "getattr(nn, 'MaxPool2d')(3)",
        IMPORTS + "def f(dims): return getattr(nn, f'MaxPool{dims}d')(3)",
        IMPORTS + "functools.partial(nn.MaxPool2d, 3)()",
        IMPORTS + "def build(layer=nn.MaxPool2d): return layer(3)",
        IMPORTS + "def build(layer): return layer(3)\nbuild(nn.MaxPool2d)",
        IMPORTS + "POOLS = {'max': nn.MaxPool2d, 'no': nn.Identity}\ndef f(kind): return POOLS.get(kind)(3)",
        IMPORTS + "class Pool(nn.MaxPool2d): pass\nclass Deeper(Pool): pass\nDeeper(3)",
        IMPORTS + "class Pool(nn.MaxPool2d):\n def __init__(self): super().__init__(3)",
        IMPORTS + "class Pool(nn.MaxPool2d):\n def __init__(self): nn.MaxPool2d.__init__(self, 3)",
        IMPORTS
        + "class Pool(nn.MaxPool2d):\n def __init__(self, *a, **k): super().__init__(*a, **k)\nPool(3)",
        IMPORTS + "class Net:\n def __init__(self): self.make = nn.MaxPool2d\n def f(self): self.make(3)",
        IMPORTS + "make = lambda: nn.MaxPool2d(3)",
    ],
)
def test_every_spelling_gives_one_use(tmp_path, code):
    result = scanned(tmp_path, {"m.py": code})
    assert calls(result) == ["MaxPool2d(3)"]
    assert len(result.uses) == 1


@pytest.mark.parametrize(
    "code",
    [
        "def interpolate(x, size): ...\ninterpolate(x, 3)",
        "from torch.nn.functional import interpolate\ndef interpolate(x): ...\ndef f(x): interpolate(x)",
        "from torch.nn.functional import interpolate\ndef f(x, interpolate): interpolate(x)",
        "from torch.nn.functional import *\nfrom scipy import interpolate\ninterpolate(x)",
        "import paddle.nn.functional as F\nF.interpolate(x, 3)",
        "from mindspore import nn\nnn.MaxPool2d(3)",
        IMPORTS + "def f(F): F.interpolate(x)",
        IMPORTS + "class A:\n def interpolate(self): ...\n def f(self): self.interpolate()",
        IMPORTS + "frame.interpolate()  # F.interpolate(x)\n'nn.MaxPool2d(3)'",
        IMPORTS
        + "def f(m: nn.MaxPool2d): return isinstance(m, (nn.MaxPool2d, int)) or type(m) is nn.AvgPool2d",
        IMPORTS + "POOLS = (nn.MaxPool2d, nn.AvgPool2d)\ndef f(m): return isinstance(m, POOLS)",
    ],
)
def test_lookalikes_are_no_uses(tmp_path, code):
    assert scanned(tmp_path, {"m.py": code}).uses == []


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("K = 3\ndef f():\n s = K - 1\n nn.MaxPool2d(K, s, K // 2)", ["3, 2, 1"]),
        ("k = 2\nk = 3\nnn.MaxPool2d(k)\nk = 4", ["3"]),
        ("k = 2\nk += 1\nnn.MaxPool2d(k)", ["3"]),
        ("k, s = 3, -(-2)\nnn.MaxPool2d((k, k), [s] * 2)", ["(3, 3), [2, 2]"]),
        ("k = 1\nif a:\n k, p = 3, 1\nelse:\n k, p = 5, 2\nnn.MaxPool2d(k, 1, p)", ["3, 1, 1", "5, 1, 2"]),
        ("k = 2; p = 0\nif a:\n k = 3; p = 1\nnn.MaxPool2d(k, 1, p)", ["2, 1, 0", "3, 1, 1"]),
        ("k = 2\nif a:\n k = 3\nelse:\n nn.MaxPool2d(k)", ["2"]),
        ("def f():\n k = 2\n if a:\n  k = 3\n  return\n nn.MaxPool2d(k)", ["2"]),
        ("[nn.MaxPool2d(k, 1, k // 2) for k in (5, 9)]", ["5, 1, 2", "9, 1, 4"]),
        ("for k, s in [(2, 1), (3, 2)]:\n nn.MaxPool2d(k, s)", ["2, 1", "3, 2"]),
        ("k = 2\nwhile a:\n nn.MaxPool2d(k)\n k = 4", ["2", "4"]),
        ("K = 2\ndef set():\n global K\n K = 5\ndef f(): nn.MaxPool2d(K)", ["5", "2"]),
        ("class A:\n def __init__(self): self.k = 3\n def f(self): nn.MaxPool2d(self.k)", ["3"]),
        ("class A:\n k = 3\n def f(self): nn.MaxPool2d(self.k)\nclass B(A):\n k = 5", ["3", "5"]),
        ("class Config:\n K = 3\nnn.MaxPool2d(Config.K)", ["3"]),
        ("options = dict(stride=2)\nnn.MaxPool2d(*(3,), **options)", ["3, stride=2"]),
        (
            "p = functools.partial(nn.MaxPool2d, stride=2, padding=0)\np(3, padding=1)",
            ["3, stride=2, padding=1"],
        ),
        ("nn.MaxPool2d(int(math.ceil(5 / 2)))", ["3"]),
        ("def f(k): nn.MaxPool2d(k, 1, k // 2)", ["k, 1, k // 2"]),
        ("k = [2, 2]\nk[0] = n\nnn.MaxPool2d(k)", ["k"]),
        ("o = {'stride': 2}\no.update(more)\nnn.MaxPool2d(3, **o)", ["3, *=**o"]),
        ("nn.MaxPool2d(9**9**9)", ["9 ** 9 ** 9"]),
        ("nn.MaxPool2d([0] * 10**12)", ["[0] * 10 ** 12"]),
        ("nn.MaxPool2d(1 // 0)", ["1 // 0"]),
    ],
)
def test_arguments(tmp_path, code, expected):
    assert calls(scanned(tmp_path, {"m.py": IMPORTS + code})) == [f"MaxPool2d({each})" for each in expected]


def test_a_value_that_grows_in_a_loop_is_not_taken_for_its_first(tmp_path):
    found = calls(scanned(tmp_path, {"m.py": IMPORTS + "k = 2\nwhile a:\n nn.MaxPool2d(k)\n k *= 2"}))
    assert "MaxPool2d(2)" in found
    assert any("k" in call for call in found)


def test_a_condition_chooses_the_class(tmp_path):
    code = IMPORTS + "def f(kind='max'):\n pool = nn.MaxPool2d if kind == 'max' else nn.AvgPool2d\n pool(2)"
    assert calls(scanned(tmp_path, {"m.py": code})) == ["AvgPool2d(2)", "MaxPool2d(2)"]


def test_a_default_is_an_assumption(tmp_path):
    code = (
        IMPORTS + "class A:\n def __init__(self, k=3): self.k = k\n def f(self): nn.MaxPool2d(self.k)\nA(5)"
    )
    (use,) = scanned(tmp_path, {"m.py": code}).uses
    assert [(call.args, set(call.assumptions)) for call in use.calls] == [
        ((3,), {"k=3, its default"}),
        ((5,), {"k is as this file's callers pass it"}),
    ]
    assert repr(use.unassumed[0].args) == "(self.k,)"


def test_what_is_handed_on_is_a_use(tmp_path):
    code = IMPORTS + "build(pool=nn.MaxPool2d)\nbuild(pool=functools.partial(nn.AvgPool2d, 2))"
    result = scanned(tmp_path, {"m.py": code})
    assert [(use.line, len(use.calls)) for use in result.uses] == [(2, 0), (3, 1)]
    assert calls(result) == ["AvgPool2d(2)"]


def test_names_are_followed_across_files(tmp_path):
    result = scanned(
        tmp_path,
        {
            "pkg/__init__.py": "from .layers import *\nfrom . import net",
            "pkg/layers.py": IMPORTS
            + "Pool = nn.MaxPool2d\nclass Avg(nn.AvgPool2d): pass\nfrom pkg import net",
            "pkg/sizes.py": "K = 2 + 1\ndef interpolate(x): ...",
            "pkg/net.py": "from pkg import Pool, Avg, F\nfrom . import sizes\n"
            "from .sizes import interpolate\nPool(sizes.K)\nAvg(2)\nF.interpolate(x, 4)\ninterpolate(x)",
        },
    )
    assert calls(result) == ["MaxPool2d(3)", "AvgPool2d(2)", "interpolate(x, 4)"]
    assert {use.path.name for use in result.uses} == {"net.py"}


def test_other_calls_are_counted(tmp_path):
    code = IMPORTS + "nn.Conv2d(1, 1, 1); F.relu(torch.zeros(1)); nn.MaxPool2d(2); math.sqrt(2); print()"
    assert scanned(tmp_path, {"m.py": code}).other_calls == 3


def test_files_as_people_save_them(tmp_path):
    code = "import torch  # é\ntorch.nn.MaxPool2d(3)\n"
    result = scanned(
        tmp_path,
        {
            "bom.py": b"\xef\xbb\xbf" + code.replace("\n", "\r\n").encode(),
            "latin.py": f"# coding: latin-1\n{code}".encode("latin-1"),
            "magic.py": "%matplotlib inline\nif 1:\n  !ls\n" + code,
            "模型.py": code,
            "broken.py": "def f(:\n",
            "undeclared.py": code.encode("latin-1"),
            "binary.py": b"\x00\x01",
            "deep.py": "x = " + "(" * 500 + ")" * 500,
            "empty.ipynb": "",
        },
    )
    assert [(use.path.name, use.line) for use in result.uses] == [
        ("bom.py", 2),
        ("latin.py", 3),
        ("magic.py", 5),
        ("模型.py", 2),
    ]
    unreadable = {name.rpartition("/")[2]: why for name, why in result.unreadable.items()}
    assert set(unreadable) == {"broken.py", "undeclared.py", "binary.py", "deep.py", "empty.ipynb"}
    assert unreadable["broken.py"].startswith("line 1:")


def test_notebook(tmp_path):
    sources = ["# Title", "!pip install torch\nfrom torch import nn\nK = 3", "%%bash\nls (", "def (", ""]
    sources += ["%%time\nfiles = !ls\n%time pool = nn.MaxPool2d(K)\nnn.AvgPool2d?"]
    cells = [
        {"cell_type": "code" if at else "markdown", "source": s.splitlines(True)}
        for at, s in enumerate(sources)
    ]
    text = json.dumps({"cells": cells}, indent=1)
    result = scanned(tmp_path, {"n.ipynb": text})
    (use,) = result.uses
    assert (calls(result), use.cell, use.line) == (["MaxPool2d(3)"], 6, 3)
    assert "nn.MaxPool2d(K)" in text.splitlines()[use.line_on_disk - 1]
    assert [why[:14] for why in result.unreadable.values()] == ["cell 4, line 1"]


def test_ignore_comments_need_a_reason(tmp_path):
    code = """
        nn.MaxPool2d(1)  # opparity: ignore -- only for plots
        # opparity: ignore -- checked
        nn.MaxPool2d(2)
        nn.MaxPool2d(3)  # opparity: ignore
        nn.MaxPool2d(4), "# opparity: ignore -- a string"
    """
    result = scanned(tmp_path, {"m.py": IMPORTS + textwrap.dedent(code)})
    assert [use.ignored for use in result.uses] == ["only for plots", "checked", None, None]
    assert len(result.warnings) == 1
    assert "m.py:6" in result.warnings[0]


def test_which_files_are_read(tmp_path):
    names = (
        "a.py b.txt build/c.py src/d.py src/gen_e.py src/gen_keep.py src/old/f.py env/lib/g.py src/h.ipynb"
    )
    write(tmp_path, dict.fromkeys([*names.split(), "env/pyvenv.cfg", ".git/HEAD"], ""))
    write(tmp_path, {".gitignore": "\ufeffbuild/\r\ngen_*\r\n!\r\n", "src/.gitignore": "!gen_keep.py"})
    (tmp_path / "src/loop").symlink_to(tmp_path)

    def found(*paths):
        files, _ = find_files([tmp_path / path for path in paths], [patterns(tmp_path, ["old/"])])
        return [file.relative_to(tmp_path).as_posix() for file in files]

    assert found(".", "a.py") == ["a.py", "src/d.py", "src/gen_keep.py", "src/h.ipynb"]
    assert found("src") == ["src/d.py", "src/gen_keep.py", "src/h.ipynb"]
    assert found("build", "src/gen_e.py", "src/old/f.py") == ["build/c.py", "src/gen_e.py"]


def test_a_file_that_is_only_imported_can_set_a_name_from_a_function(tmp_path):
    library = IMPORTS + "Pool = None\ndef configure():\n    global\tPool\n    Pool = nn.MaxPool2d\n"
    write(tmp_path, {"library.py": library, "model.py": "from library import Pool\nPool(3)"})
    assert calls(scan([tmp_path / "model.py"], APIS, [tmp_path])) == ["MaxPool2d(3)"]


def test_several_processes_find_what_one_finds(tmp_path):
    filler = "#" * 1_500_000
    write(
        tmp_path, {"a.py": IMPORTS + "Pool = nn.MaxPool2d\nbuild(nn.AvgPool2d)" + filler, "b.py": filler * 2}
    )
    write(tmp_path, {"c.py": "from a import Pool\nPool(3)", "d.py": "("})
    files = find_files([tmp_path])[0]
    alone = scan(files, APIS)
    assert [(use.path.name, use.line) for use in alone.uses] == [("a.py", 3), ("c.py", 2)]
    assert scan(files, APIS, jobs=2) == alone
    assert scan(files, APIS, jobs=3) == alone
    assert scan(files, APIS, jobs=2, likely=["torch.nn.Linear"]) == alone
