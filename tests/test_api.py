import subprocess
import sys

import numpy as np
import pytest

import compat

pytestmark = pytest.mark.usefixtures("shared_workers")


def test_a_call_that_agrees_is_ok_although_its_mint_form_cannot_run():
    report = compat.try_calls("torch.nn.MaxPool2d(3, 2, 1)(x)", shape=(1, 2, 8, 8), backward=True)
    assert report.ok
    assert [each["verdict"] for each in report.data["results"]] == ["same", "unavailable"]


def test_a_wrong_port_is_not_ok_and_the_text_says_why():
    against = "mindspore.nn.MaxPool2d(3, 2, pad_mode='same')(x)"
    report = compat.try_calls("torch.nn.MaxPool2d(3, 2, 1)(x)", shape=(1, 2, 8, 8), against=against)
    assert not report
    assert "values differ" in str(report)


def test_own_tensors_are_used():
    x = np.array([[[1, np.nan, 2, 0]]], np.float32)
    report = compat.try_calls("torch.nn.AdaptiveMaxPool1d(1)(x)", tensors={"x": x})
    assert report.data["results"][0]["rules"] == ["nan-dropped"]


def test_a_call_that_never_ran_on_the_target_is_not_ok():
    assert not compat.try_calls("torch.nn.LPPool3d(2, 1)(x)", shape=(1, 1, 2, 2, 2))


def test_a_call_that_both_sides_refuse_is_not_ok():
    assert not compat.try_calls("torch.nn.MaxPool2d(3)(x)", shape=(4,))


def test_check_is_ok_when_the_specs_explain_the_differences():
    report = compat.check_apis("mindspore.nn.AdaptiveMaxPool1d", cases=40, jobs=1)
    assert report.ok, report.text
    assert report.data["mappings"][0]["verdict"] == "differs"


def test_bad_input_raises_with_a_suggestion():
    with pytest.raises(compat.InputError, match="AdaptiveMaxPool1d"):
        compat.check_apis("AdaptivMaxPool1d")
    with pytest.raises(compat.InputError, match="cases"):
        compat.check_apis(cases=0)


def test_importing_the_package_loads_no_dependency(root):
    code = "import compat, sys; sys.exit('numpy' in sys.modules or 'rich' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=root).returncode == 0
