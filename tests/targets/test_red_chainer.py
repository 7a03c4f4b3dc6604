import numpy as np

TARGET = "red-chainer"
X = np.sin(np.arange(50, dtype=np.float32)).reshape(1, 2, 5, 5)
MAX_POOL = "MaxPooling2D.max_pooling_2d"


def test_cover_all_keeps_the_window_that_ceil_mode_drops(attempt):
    trial = attempt("nn.MaxPool2d(2, 2, 1, ceil_mode=True)(x)", X)[MAX_POOL]
    ours, theirs = trial.source.forward.outputs[0], trial.target.forward.outputs[0]
    assert (trial.rules, ours.shape, theirs.shape) == (["extra-window"], (1, 2, 3, 3), (1, 2, 4, 4))
    assert (theirs[..., :3, :3] == ours).all() and (theirs[..., 3] == -np.inf).all()


def test_the_default_of_cover_all_is_overridden(attempt):
    trial = attempt("nn.MaxPool2d(2)(x)", X)[MAX_POOL]
    assert (trial.state, trial.target_call.call.kwargs) == ("same", {"cover_all": False})


def test_indices_and_gradients_agree(attempt):
    trial = attempt("nn.MaxPool2d((3, 2), 2, 1, return_indices=True)(x)", X)["max_pool_with_indices"]
    assert trial.state == "same" and len(trial.target.forward.outputs) == 2
    (average,) = attempt("nn.AvgPool2d(3, 2, 1)(x)", X).values()
    assert average.state == "same" and trial.target.backward.computed and average.target.backward.computed


def test_stored_examples_show_their_rules(check_examples):
    check_examples()
