import pytest


@pytest.fixture
def tried(opparity):
    def run(size, shape, *options):
        return opparity(
            "try", f"nn.AdaptiveMaxPool2d({size})(x)", "--shape", shape, "--target=aclnn", *options
        )

    return run


@pytest.mark.parametrize(
    ("size", "shape", "dtype", "rule"),
    [
        (2, "1,1,4,4", "int32", "input-dtype"),
        (2, "4,4", "float32", "input-rank"),
        (2, "1,1,1,4,4", "float32", "input-rank"),
        (2, "1,0,4,4", "float32", "empty-axis"),
        ((2, 2, 2), "1,1,4,4", "float32", "output-length"),
        ((None, -1), "1,1,4,4", "float32", "negative-output"),
        ((2, 0), "1,1,4,4", "float32", "zero-output"),
    ],
)
def test_each_violation_has_its_code(tried, size, shape, dtype, rule):
    done = tried(size, shape, "--dtype", dtype, "--format=json")
    (result,) = done.json["results"]
    assert (done.status, result["kinds"], result["rules"], result["measured"]) == (
        1,
        ["refuses"],
        [rule],
        False,
    )
    assert "161002" in result["differences"][0]["message"]


@pytest.mark.parametrize(
    ("size", "shape", "dtype"),
    [(2, "1,1,4,4", "float64"), ((None, 9), "3,4,4", "bfloat16"), (1, "0,2,4,4", "float16")],
)
def test_an_accepted_call_is_never_the_same(tried, size, shape, dtype):
    done = tried(size, shape, "--dtype", dtype, "--format=json")
    assert (done.status, done.json["results"][0]["verdict"]) == (0, "unavailable")


def test_the_terminal_gives_the_basis_and_the_contradiction(tried):
    words = " ".join(tried(0, "1,1,4,4").stdout.split())
    assert "documented, not measured" in words and "contradicts itself" in words and "161002" in words


def test_the_audit_gives_the_code(opparity, write_files):
    model = "import torch\nempty = torch.nn.AdaptiveMaxPool2d((2, 0))\nfine = torch.nn.AdaptiveMaxPool2d(2)\n"
    done = opparity("audit", write_files({"model.py": model}), "--target=aclnn", "--format=json")
    empty, fine = sorted(done.json["sites"], key=lambda site: site["line"])
    assert empty["verdict"] == "differs" and "161002" in str(empty)
    assert fine["verdict"] not in ("same", "differs")
