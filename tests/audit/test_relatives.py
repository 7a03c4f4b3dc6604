"""Calls that pool or resample outside the specs are named, since the report would otherwise seem complete."""

import pytest

HEAD = "import torch, torchvision, torch.nn.functional as F\n"
NOTICE = "No spec covers these calls, which pool or resample too: {}."


@pytest.fixture
def audited(opparity, write_files, monkeypatch):
    def run(code):
        monkeypatch.chdir(write_files({"model.py": HEAD + code}))
        return opparity("audit", "model.py", "--no-run", "--format=json")

    return run


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("torch.grid_sampler(x, grid, 2, 0, False)", "torch.grid_sampler"),
        ("torch._C._nn.upsample_bicubic2d(x, (4, 4), False)", "torch._C._nn.upsample_bicubic2d"),
        ("torch.ops.aten.avg_pool2d(x, 2)", "torch.ops.aten.avg_pool2d"),
        (
            "torch.ao.nn.quantized.functional.interpolate(x, 3)",
            "torch.ao.nn.quantized.functional.interpolate",
        ),
        ("torch._C._nn.max_unpool2d(x, indices, (8, 8))", "torch._C._nn.max_unpool2d"),
        ("F.affine_grid(theta, size)", "torch.nn.functional.affine_grid"),
        ("from torchvision.transforms import Resize; Resize(224)", "torchvision.transforms.Resize"),
        ("from torchvision import ops as o; o.roi_align(x, boxes, 7)", "torchvision.ops.roi_align"),
    ],
)
def test_the_summary_names_the_call_and_the_audit_passes(audited, code, name):
    done = audited(code)
    assert (done.status, done.json["notices"]) == (0, [NOTICE.format(f"{name} (model.py:2)")])


@pytest.mark.parametrize(
    "code",
    [
        "F.max_pool2d(x, 2); torch.max_pool2d(x, 2); F.max_pool2d_with_indices(x, 2)",
        "torch.multiprocessing.Pool(2); torch.cuda.graph_pool_handle(); torch.resize_as_(x, y)",
        "import cv2; cv2.resize(image, size); self.max_pool(x); image.resize(size)",
        "def resize(x): return x\nresize(x)",
    ],
)
def test_other_calls_are_not_named(audited, code):
    assert audited(code).json["notices"] == []


@pytest.mark.parametrize(
    ("call", "indices"),
    [
        ("torch.adaptive_max_pool1d(x, 1)", True),
        ("torch._C._nn.adaptive_max_pool2d(x, 1)", True),
        ("torch._C._nn.max_pool2d_with_indices(x, 2)", True),
        ("torch._C._nn.avg_pool2d(x, 2)", False),
        ("F.max_pool2d_with_indices(x, 2)", True),
        ("from torch.nn.functional import max_pool3d_with_indices as pool; pool(x, 2)", True),
        ("torch.max_pool2d(x, 2)", False),
    ],
)
def test_a_spelling_that_always_returns_indices_is_translated_with_them(site_of, call, indices):
    assert ("return_indices=True" in site_of(f"import torch\n{call}", "--no-run")["translation"]) is indices


def test_each_name_is_listed_once_with_its_first_line(audited):
    notices = audited("F.affine_grid(a, b)\n" * 10 + "torch.grid_sampler(x)").json["notices"]
    listed = "torch.grid_sampler (model.py:12), torch.nn.functional.affine_grid (model.py:2 and 9 more)"
    assert notices == [NOTICE.format(listed)]
