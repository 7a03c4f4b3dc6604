import json
import shutil
import subprocess
import sys

import numpy as np
import pytest

from compat.cases.examples import stored_examples
from compat.check.batches import Batch, run_batch
from compat.check.scripts import script

OPERATORS = ["max_pool2d", "avg_pool2d", "adaptive_max_pool1d", "lp_pool3d", "interpolate", "grid_sample"]


def test_all_apis_have_pytorchs_parameters_and_defaults(exact):
    setting, mappings = exact.setting, exact.catalog.mappings
    assert len(mappings) == 48
    for mapping in mappings:
        ours, theirs = setting.target_signatures[mapping.target], setting.source_signatures[mapping.source]
        assert mapping.target.rpartition(".")[2] == mapping.source.rpartition(".")[2]
        assert ours == theirs, mapping.target


def test_the_example_of_every_difference_of_mindspore_is_cured(exact, catalog):
    cured, left = 0, set()
    for native in catalog.mappings:
        examples = [each for each in stored_examples(catalog, native) if not each[0].startswith("torch-")]
        trials = exact.run(exact.catalog.of_source(native.source)[0], [case for _, case in examples])
        for (rule, _), trial in zip(examples, trials, strict=True):
            if trial.source.forward.computed and not trial.source_departures:
                cured += trial.state == "same"
                assert trial.explained, (native.key, rule)
                left |= {*trial.rules}
    assert cured > 300
    rounds_twice = {"linear-long-input"} if exact.setting.source.is_among(">=2.15") else set()
    assert left <= {"empty-gradient", "empty-kernel", "half-precision-gradient", *rounds_twice}


@pytest.mark.parametrize("operator", OPERATORS)
def test_generated_cases_show_nothing_unexplained(exact, operator):
    tally = run_batch(exact, Batch(exact.catalog.select([operator])[0].key, range(40), 40))
    assert tally.states["same"] > 20 and tally.gradients > 10
    assert [each.cause for each in tally.findings.values() if not each.explained] == []


def test_a_copy_works_under_another_name_without_pytorch_or_opparity(root, tmp_path):
    shutil.copytree(root / "compat" / "exact", tmp_path / "pools")
    code = (
        "import sys; sys.modules.update(torch=None, compat=None)\n"
        "import mindspore, pools\n"
        "x = mindspore.Tensor([[[1.0, 5.0, 2.0, 0.0, 3.0]]])\n"
        "print([each.tolist() for each in pools.adaptive_max_pool1d(x, 2, return_indices=True)])"
    )
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout.splitlines()[-1:] == ["[[[[5.0, 3.0]]], [[[1, 4]]]]"], done.stderr


def test_composed_routes_log_no_deprecation_warning(root):
    code = """
import mindspore as ms, numpy as np
from compat import exact
x = np.arange(1, 8).reshape(1, 1, 7)
exact.lp_pool1d(ms.Tensor(x, ms.float32), 3, 2, ceil_mode=True)
exact.max_pool2d(ms.Tensor(x, ms.int32), 2, padding=1)
print(exact.adaptive_avg_pool1d(ms.Tensor(x, ms.float64), 2).asnumpy().ravel().tolist())
"""
    done = subprocess.run([sys.executable, "-c", code], cwd=root, capture_output=True, text=True)
    assert done.stdout.strip() == "[2.5, 5.5]"
    assert "deprecated" not in done.stderr


def test_a_printed_layer_shows_its_arguments(root):
    layers = [
        "AdaptiveMaxPool1d(output_size=3)",
        "MaxPool2d(kernel_size=3, stride=2, padding=(1, 0), ceil_mode=True)",
        "FractionalMaxPool2d(kernel_size=2, output_ratio=(0.5, 0.5))",
        "Upsample(scale_factor=1.5, mode='bicubic', align_corners=False)",
        "UpsamplingBilinear2d(size=4)",
    ]
    code = f"from compat.exact import *; print({', '.join(layers)}, sep='\\n')"
    done = subprocess.run([sys.executable, "-c", code], cwd=root, capture_output=True, text=True)
    assert done.stdout.splitlines() == layers, done.stderr


def test_a_script_prints_the_gradient_of_a_second_tensor_alone(exact, judged):
    x, grid = np.zeros((0, 1, 1, 1), np.int16), np.zeros((0, 1, 1, 2), np.float32)
    trial = judged("F.grid_sample(x, grid)", x=x, grid=grid)
    assert trial.rules == ["empty-gradient"]
    assert "backward(x, grid, upstream)[1:2]" in script(exact.catalog, exact.setting, trial, backward=True)


def test_a_view_or_a_used_layer_gives_the_result_of_a_plain_call(module_output):
    agreements = json.loads(module_output("tests.exact.views_and_reuse"))
    assert len(agreements) == 40
    assert [name for name, agrees in agreements.items() if not agrees] == []
