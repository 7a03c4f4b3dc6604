import numpy as np

TARGET = "dart"
X = np.arange(1, 26, dtype=np.float32).reshape(1, 1, 5, 5)


def test_ceil_mode_adds_a_row_and_a_column_of_zeros(attempt):
    trial = attempt("nn.MaxPool2d(2, 2, 1, ceil_mode=True)(x)", X)["maxPool2d"]
    assert trial.rules == ["extra-window"]
    assert trial.target.forward.outputs[0][0, 0, 2:].tolist() == [[21, 23, 25, 0], [0, 0, 0, 0]]
    assert attempt("nn.MaxPool2d(3, 2, 1)(x)", X)["maxPool2d"].state == "same"


def test_the_global_average_agrees_once_its_axes_are_restored(attempt):
    trials = attempt("nn.AdaptiveAvgPool2d(1)(x)", X)
    assert trials["globalAvgPool2d"].rules == ["axes-dropped"]
    assert trials["globalAvgPool2dKeepDims"].state == "same"


def test_stored_examples_show_their_rules(check_examples):
    check_examples()
