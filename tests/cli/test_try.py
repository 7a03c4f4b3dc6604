import numpy as np
import pytest

from compat.check.inputs import Inputs
from compat.check.trying import make_case

pytestmark = pytest.mark.usefixtures("shared_workers")
POOL = "torch.nn.MaxPool2d(3, 2, 1)(x)"


def test_a_refusal_with_its_rule(opparity):
    done = opparity("try", "torch.nn.AdaptiveMaxPool1d(3)(x)", "--shape", "1,2,7")
    assert (done.status, done.stderr) == (1, "")
    assert "DIFFERS" in done.stdout and "length-divisible" in done.stdout and "UNAVAILABLE" in done.stdout
    assert "--target mindspore-exact" in done.stdout


def test_one_result_for_each_call_and_mapping(opparity):
    calls = [POOL, "F.lp_pool3d( x, 2, 1 )"]
    done = opparity("try", *calls, "--shape", "1x2x6x6", "--backward", "--format", "json")
    assert done.status == 0
    assert [(each["call"], each["target"], each["verdict"]) for each in done.json["results"]] == [
        (POOL, "mindspore.nn.MaxPool2d", "same"),
        (POOL, "mindspore.mint.nn.MaxPool2d", "unavailable"),
        (calls[1], None, "unavailable"),
    ]


@pytest.mark.parametrize(("size", "status"), [(8, 1), (9, 0)])
def test_the_users_own_call(opparity, size, status):
    """With `same`, an even size is padded on one side only."""
    own = "nn.MaxPool2d(3, 2, pad_mode='same')(x)"
    done = opparity("try", POOL, "--against", own, "--shape", f"1,1,{size},{size}")
    assert done.status == status
    assert ("wrong values" in done.stdout and "oracle" in done.stdout) == bool(status)


def test_a_tensor_that_is_not_given_is_made_to_fit(opparity):
    done = opparity("try", "F.grid_sample(image, flow)", "--shape", "2,3,4,5", "--shape", "flow=2,6,7,2")
    assert done.status == 0 and "2x3x6x7" in done.stdout
    assert opparity("try", "F.max_unpool2d(x, at, 2)", "--shape", "1,1,2,2").status == 0


def test_tensors_in_any_byte_order_and_layout(opparity, tmp_path):
    values = np.array([[[1, -np.inf], [3, 4]]], np.float32)
    outputs = []
    for array in (values, np.asfortranarray(values.astype(">f4"))):
        np.savez_compressed(path := tmp_path / "größe.npz", größe=array)
        outputs.append(opparity("try", "nn.AdaptiveMaxPool1d(2)(größe)", "--input", path).stdout)
    assert outputs[0] == outputs[1] and "0,0,1  -inf" in outputs[0]


def test_a_users_text_stays_text(opparity):
    done = opparity("try", "F.interpolate(x, 2, mode='[red]\x1b[2J')", "--shape", "1,1,2")
    assert "[red]\\x1b[2J" in done.stdout and "\x1b" not in done.stdout


@pytest.mark.parametrize(
    "own",
    [
        "os.mkdir('{}')",
        "mindspore.ops.relu(os.mkdir('{}'))",
        "mindspore.ops.relu(mindspore.ops.os.mkdir('{}'))",
    ],
)
def test_a_call_cannot_reach_beyond_the_targets_operators(opparity, tmp_path, own):
    done = opparity("try", POOL, "--against", own.format(tmp_path / "made"), "--shape", "1,1,4,4")
    assert done.status in (1, 2) and not (tmp_path / "made").exists()


def test_a_missing_interpreter(opparity):
    done = opparity("try", POOL, "--shape", "1,1,4,4", "--python", "/no/such/python")
    assert (done.status, done.stdout) == (3, "")
    assert "MindSpore could not be started" in done.stderr and "/no/such/python" in done.stderr


def test_a_broken_framework_gets_the_command_that_mends_it(opparity_process, write_files):
    broken = write_files(
        {"mindspore.py": "raise ImportError('half installed')", "torch.py": "import mindspore"}
    )
    done = opparity_process("check", "--jobs", 2, env={"PYTHONPATH": str(broken)})
    assert (done.status, done.stdout) == (3, "")
    assert "half installed" in done.stderr and "-m pip install" in done.stderr


@pytest.mark.parametrize("seed", range(8))
def test_a_grid_that_is_made_for_the_user_reads_the_image(session, seed):
    call = session.catalog.parse_source_call("F.grid_sample(x, grid)")
    mapping, signature = session.catalog.of_source(call.api)[0], session.setting.source_signatures[call.api]
    grid = make_case(mapping, signature, call, Inputs(shapes={None: (1, 1, 9, 9, 9)}), seed).tensors["grid"]
    assert (abs(grid) <= 1).all(-1).mean() >= 0.5


@pytest.mark.parametrize(
    ("call", "shape", "is_rough"),
    [
        ("F.avg_pool2d(x, 31, 1)", "1,1,40,40", False),
        ("F.avg_pool2d(x, 31, 1)", "1,1,220,220", True),
        ("nn.MaxPool2d(31, 1)(x)", "1,1,220,220", False),  # equal results need no oracle
    ],
)
def test_a_comparison_without_the_oracle_is_pointed_out(opparity, call, shape, is_rough):
    arguments = ("try", call, "--shape", shape, "--backward")
    assert ("too large for the oracle" in opparity(*arguments).stdout) is is_rough
    assert opparity(*arguments, "--format", "json").json["results"][0]["rough"] is is_rough
