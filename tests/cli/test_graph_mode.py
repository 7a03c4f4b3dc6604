import numpy as np
import pytest

SAMPLING = "F.grid_sample(x, grid, mode='nearest', padding_mode='reflection')"
BICUBIC = "F.interpolate(x, scale_factor=1.5, mode='bicubic')"


@pytest.mark.parametrize(("target", "rules"), [("mindspore", ["bicubic-filter"]), ("mindspore-exact", [])])
def test_calls_with_several_keywords_compile_with_their_gradients(opparity, target, rules):
    shapes = ["--shape=1,1,4,4", "--shape=grid=1,2,2,2"]
    options = [f"--target={target}", "--mode=graph", "--backward", "--format=json"]
    done = opparity("try", SAMPLING, BICUBIC, *shapes, *options)
    first = {each["call"]: each for each in reversed(done.json["results"])}
    assert done.json["environment"]["target"]["mode"] == "graph"
    assert first[SAMPLING]["verdict"] == "same"
    assert (first[BICUBIC]["verdict"], first[BICUBIC]["rules"]) == ("differs" if rules else "same", rules)


@pytest.mark.parametrize("target", ["mindspore", "mindspore-exact"])
def test_a_graph_takes_subnormal_numbers_for_zero_under_a_rule(opparity, target, tmp_path):
    np.savez(tmp_path / "tiny.npz", x=np.array([[[1e-39, 3e-39]]], np.float32))
    calls = ["nn.MaxPool1d(2)(x)", "nn.LPPool1d(1, 2)(x)"]
    options = [f"--target={target}", "--mode=graph", "--backward", "--format=json"]
    results = opparity("try", *calls, f"--input={tmp_path / 'tiny.npz'}", *options).json["results"]
    assert ["graph-subnormals" in each["rules"] for each in results] == [True, True]


@pytest.mark.parametrize("target", ["mindspore", "mindspore-exact"])
def test_a_graph_loses_the_gradient_of_an_element_whose_slope_is_subnormal(opparity, target, tmp_path):
    np.savez(tmp_path / "spread.npz", x=np.float32([[[2e9, 1e10, 1e12]]]))
    options = [f"--target={target}", "--mode=graph", "--backward", "--format=json"]
    done = opparity("try", "nn.LPPool1d(-3, 3)(x)", f"--input={tmp_path / 'spread.npz'}", *options)
    assert "graph-vanished-gradient" in done.json["results"][0]["rules"]
