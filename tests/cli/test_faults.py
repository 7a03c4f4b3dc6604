"""An interruption or a full disk loses no earlier file and leaves no process."""

import os
import resource
import signal
import subprocess
import sys
import time

import psutil
import pytest

from compat.errors import InputError
from compat.files import write_atomically


def running(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def wait_until(condition, seconds=240):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.parametrize(
    ("jobs", "stop", "status"),
    [(1, signal.SIGINT, 130), (2, signal.SIGINT, 130), (2, signal.SIGKILL, -signal.SIGKILL)],
)
def test_stopping_a_run_while_a_worker_hangs(root, toy, tmp_path, jobs, stop, status):
    (report := tmp_path / "report.xml").write_text("earlier")
    mark, errors = tmp_path / "hanging", tmp_path / "errors"
    arguments = ["gate", "toy.*", "--target", "toy", "--specs", toy, "--cases", 600, "--jobs", jobs]
    with errors.open("w") as stderr:
        main = psutil.Popen(
            [sys.executable, root / "cli.py", *map(str, arguments), "--junit", report],
            env=os.environ | {"TOY_FAULT": "deaf", "TOY_MARK": str(mark)},
            cwd=tmp_path,
            stderr=stderr,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
        )
    family = []
    try:
        wait_until(lambda: mark.exists() or not running(main))
        family = main.children(recursive=True)
        assert len(family) >= 4, errors.read_text()
        if stop == signal.SIGINT:
            os.killpg(main.pid, stop)  # as a terminal does
        else:
            main.send_signal(stop)
        assert main.wait(60) == status
        wait_until(lambda: not any(map(running, family)), 30)
    finally:
        for process in filter(running, [main, *family]):
            process.kill()
    assert report.read_text() == "earlier"
    assert errors.read_text().split() == ["Interrupted."] * (stop == signal.SIGINT)


def test_a_write_that_runs_out_of_room_leaves_the_earlier_file(tmp_path):
    (path := tmp_path / "baseline.json").write_text("earlier")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    with pytest.raises(InputError, match=r"Cannot write .*baseline\.json: File too large"):
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
        try:
            write_atomically(path, "x" * 2000)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("baseline.json", "earlier")]


def test_a_write_keeps_a_link_and_the_mode(tmp_path):
    (real := tmp_path / "real").touch(0o600)
    (link := tmp_path / "link").symlink_to(real)
    write_atomically(link, "größer\n")
    assert (link.is_symlink(), real.read_text("utf-8"), real.stat().st_mode & 0o777) == (
        True,
        "größer\n",
        0o600,
    )


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize("output_format", ["terminal", "json"])
def test_output_to_a_full_disk(root, output_format):
    with open("/dev/full", "w") as full:
        command = [sys.executable, root / "cli.py", "list", "LPPool1d", "--format", output_format]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (2, "Error: No space left on device.\n")
