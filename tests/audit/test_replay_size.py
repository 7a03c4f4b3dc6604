"""Traced calls of the size of real networks."""

import json
import math

import pytest

from compat.audit.replay_size import replayed_shape


@pytest.mark.parametrize(
    ("shape", "outputs", "replayed"),
    [
        ((2, 64, 56, 56), (28, 28), (2, 64, 56, 56)),
        ((32, 64, 112, 112), (56, 56), (2, 41, 112, 112)),
        ((2, 150, 64, 64), (224, 224), (2, 5, 64, 64)),
        ((8, 3, 512, 512), (1024, 1024), (1, 2, 512, 512)),
        ((3, 1080, 1920), (540, 960), (1, 1080, 1920)),  # no batch axis
        ((0, 3, 4096, 4096), (2, 2), (0, 3, 4096, 4096)),
    ],
)
def test_only_samples_and_channels_are_left_out(shape, outputs, replayed):
    assert replayed_shape(shape, len(outputs), math.prod(outputs)) == replayed


@pytest.fixture
def audited(opparity, shared_workers, tmp_path, monkeypatch):
    def audit(name, shape, *flags, **kwargs):
        monkeypatch.chdir(tmp_path)
        (tmp_path / "model.py").write_text(f"import torch\ntorch.nn.functional.{name}(x, **options)\n")
        passed = {"args": [{"shape": shape, "dtype": "float32"}], "kwargs": kwargs}
        call = {"api": f"torch.nn.functional.{name}", "file": "model.py", "line": 2, "call": passed}
        (tmp_path / "run.json").write_text(json.dumps({"schema": 1, "calls": [call | {"init": None}]}))
        return opparity("audit", "model.py", "--trace", "run.json", *flags, env={"COLUMNS": "200"})

    return audit


def test_a_segmentation_head_is_judged_by_the_oracle(audited):
    done = audited("interpolate", [2, 150, 64, 64], size=224, mode="bilinear")
    assert done.status == 0 and "2x5x64x64 (traced as 2x150x64x64)" in done.stdout
    assert "too large for the oracle" not in done.stdout and "rough" not in done.stdout


@pytest.mark.parametrize(("version", "channels"), [("2.13.0", 2), ("2.16.0", 3)])
def test_a_colour_image_stays_one_where_a_rule_asks_for_that(audited, installed, version, channels):
    installed(torch=version)
    done = audited("interpolate", [8, 3, 257, 1280], "--no-run", "--no-backward", size=224, mode="bilinear")
    assert done.status == 1 and f"1x{channels}x257x1280 (traced as 8x3x257x1280)" in done.stdout


def test_a_plane_that_is_too_large_for_the_oracle_is_pointed_out(audited):
    printed = audited("avg_pool2d", [1, 1, 220, 220], kernel_size=31, stride=1).stdout
    assert "too large for the oracle" in printed and "by a rough comparison" in printed
