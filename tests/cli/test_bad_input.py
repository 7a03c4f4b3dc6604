"""Bad input gets its cause and exit status 2, before any framework is started."""

import os
import zipfile

import numpy as np
import pytest

from compat.check.inputs import MAX_ARCHIVE_BYTES

POOL = "nn.MaxPool1d(2)(x)"


@pytest.fixture
def refused(opparity, monkeypatch):
    monkeypatch.setattr("compat.backends.worker.Worker.launch", lambda _: pytest.fail("a worker was started"))

    def run(*arguments):
        done = opparity(*arguments)
        assert (done.status, done.stdout) == (2, "")
        return done.stderr

    return run


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["check", "MaxPol2d"], "Did you mean MaxPool2d?"),
        (["list", "conv*"], "`opparity list` shows them all"),
        (["list", "--target", "mindspor"], "Did you mean mindspore?"),
        (["check", "--mode", "jit"], "it has pynative, graph"),
        (["check", "--cases", "0"], "--cases"),
        (["check", "--specs", "/no/such/folder"], "is not a folder of specs"),
        (["try", "nn.MaxPool1d(2)(x", "--shape", "1,4"], "Cannot read the call"),
        (["try", "nn.MaxPool1d(k)(x)", "--shape", "1,4"], "write a literal"),
        (["try", "nn.MaxPool1d(2)([1, 2])", "--shape", "1,4"], "must be the name of a tensor"),
        (["try", POOL], "--shape"),
        (["try", POOL, "--shape", "1,a"], "is not a shape"),
        (["try", POOL, "--shape", "1,-4"], "none negative"),
        (["try", POOL, "--shape", "99999,99999,99999"], "past the limit of 16,777,216 elements"),
        (["try", POOL, "--shape", "1,4", "--shape", "y=1,4"], "has no tensor y"),
        (["try", POOL, "--shape", "1,4", "--shape", "1,5"], "more than one shape"),
        (["try", POOL, "--shape", "1,4", "--dtype", "flaot16"], "Did you mean float16?"),
        (["try", "F.interpolate(x, 99999)", "--shape", "1,1,2,2"], "past the limit of 16,777,216 elements"),
        (["try", POOL, POOL, "--shape", "1,4", "--against", POOL], "--against goes with one call"),
        (["try", POOL, "--shape", "1,4", "--against", "nn.MaxPool1d(2)(y)"], "uses y"),
        (["try", POOL, "--input", "/no/such.npz"], "No such file"),
    ],
    ids=lambda value: value if isinstance(value, str) else value[0],
)
def test_arguments(refused, arguments, message):
    assert message in refused(*arguments)


def test_a_faulty_spec(refused, write_files):
    folder = write_files({"mine.yaml": "mappings: []\nrnaks: [3]"})
    assert (
        refused("list", "--specs", folder)
        == f"Error: {folder}/mine.yaml:2: unknown key rnaks. Did you mean ranks?\n"
    )


class MakesFolder:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return os.mkdir, (self.path,)


def test_a_file_of_tensors_cannot_run_code(refused, tmp_path):
    np.savez(path := tmp_path / "x.npz", x=np.array([MakesFolder(str(tmp_path / "made"))]))
    assert "the dtype object, which is not supported" in refused("try", POOL, "--input", path)
    assert not (tmp_path / "made").exists()


def test_a_file_that_lacks_the_tensor(refused, tmp_path):
    np.savez(path := tmp_path / "x.npz", np.zeros((1, 4)))
    assert "There is no tensor x; the input holds arr_0" in refused("try", POOL, "--input", path)


@pytest.mark.parametrize("length", [0, 60, -10])
def test_a_file_that_is_cut_off(refused, tmp_path, length):
    np.savez(path := tmp_path / "x.npz", x=np.zeros((1, 4)))
    path.write_bytes(path.read_bytes()[:length])
    assert "is not a file from numpy.savez" in refused("try", POOL, "--input", path)


@pytest.mark.parametrize(
    ("header", "message"),
    [
        ("{'descr': '<f4', 'fortran_order': False, 'shape': (99999, 99999)}", "past the limit"),
        ("{'descr': '<f4', 'fortran_order': False, 'shape': (1, 4)}", "not a file from numpy.savez"),
        ("{'descr': '<f4', 'fortran_order': False, 'shape': (1, 4", "not a file from numpy.savez"),
        ("{'descr': '<f4', 1: 2}", "not a file from numpy.savez"),
    ],
)
def test_a_header_is_checked_before_its_data(refused, tmp_path, header, message):
    with zipfile.ZipFile(path := tmp_path / "x.npz", "w") as archive:
        archive.writestr("x.npy", b"\x93NUMPY\x01\x00" + len(header).to_bytes(2, "little") + header.encode())
    assert message in refused("try", POOL, "--input", path)


def test_an_archive_is_measured_before_it_is_unpacked(refused, tmp_path):
    with zipfile.ZipFile(path := tmp_path / "x.npz", "w") as archive:
        archive.writestr("x.npy", b"")
        archive.infolist()[0].file_size = MAX_ARCHIVE_BYTES + 1
    assert "unpacks to more than the limit" in refused("try", POOL, "--input", path)


def test_a_template_cannot_run_code(opparity, shared_workers, toy, write_files, tmp_path):
    escape = f"{{{{ cycler.__init__.__globals__.os.mkdir('{tmp_path / 'made'}') }}}}"
    files = {each.name: each.read_text() for each in toy.glob("*.*")}
    folder = write_files(files | {"target.yaml": f'{files["target.yaml"]}script: "{escape}"'}, "toy")
    target = ["--target", "toy", "--specs", folder, "--scripts"]
    done = opparity("try", "F.adaptive_max_pool1d(x, 1)", "--shape", "1,4", "--dtype", "float16", *target)
    assert done.status == 2 and "a template of toy is faulty" in done.stderr
    assert not (tmp_path / "made").exists()
