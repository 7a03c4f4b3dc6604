import time
from dataclasses import replace

import numpy as np
import psutil
import pytest

from compat.backends.worker import Job, Worker
from compat.errors import InputError, StartError
from compat.spec.calls import Arguments, Call, Ref
from compat.spec.catalog import load_framework

X = np.arange(6, dtype=np.float32).reshape(2, 3)


def job(fault=None, x=X, gradients=()):
    return Job(Call("toy.act", None, Arguments((Ref("x"), fault))), {"x": x}, list(gradients))


@pytest.fixture
def worker(toy):
    made = Worker(load_framework("toy", [toy], "target.yaml"))
    yield made
    made.close()


def between_sound_calls(worker, fault):
    """The outcome of the faulty call. Its neighbours must each get their own result."""
    before, faulty, after = worker.run([job(x=X + 1), job(fault), job(x=X + 2)])
    assert (before.forward.outputs[0] == X + 1).all() and (after.forward.outputs[0] == X + 2).all()
    return faulty.forward.status, faulty.forward.message


def test_it_describes_itself_and_leaves_out_what_it_lacks(worker):
    signatures = worker.describe(["toy.act", "toy.lacking"])
    assert {api: list(map(str, each.call)) for api, each in signatures.items()} == {
        "toy.act": ["x", "fault=None"]
    }
    assert str(worker.environment) == "Toy 1.0 (CPU, eager)"


def test_tensors_larger_than_a_pipe_do_not_block_it(worker):
    large = np.arange(300_000, dtype=np.int64)
    assert all((run.forward.outputs[0] == large).all() for run in worker.run([job(x=large)] * 3))


@pytest.mark.parametrize("forks", [True, False])
@pytest.mark.parametrize(
    ("fault", "outcome"),
    [
        ("refuse", ("refused", "ValueError: not today")),
        ("crash", ("crash", "SIGSEGV")),
        ("exit", ("crash", "exit status 7")),
        ("killed", ("crash", "SIGKILL")),
        ("chatter", ("computed", "")),
    ],
)
def test_a_fault_is_charged_to_its_call_and_the_run_goes_on(worker, monkeypatch, forks, fault, outcome):
    if not forks:
        monkeypatch.setenv("TOY_NO_FORK", "1")
    assert between_sound_calls(worker, fault) == outcome


def test_an_error_that_leaves_the_device_unusable_is_a_crash_of_that_call_alone(worker):
    outcome = between_sound_calls(worker, "lose the device")
    assert outcome == ("crash", "an error that leaves the device unusable")


def test_a_signal_without_a_name(worker):
    assert between_sound_calls(worker, "odd signal")[0] == "crash"


@pytest.mark.parametrize("forks", [True, False])
def test_a_crash_that_does_not_repeat_in_a_fresh_process_is_not_charged(worker, monkeypatch, forks):
    if not forks:
        monkeypatch.setenv("TOY_NO_FORK", "1")
    assert between_sound_calls(worker, "corrupt") == ("computed", "")


def test_a_crash_in_the_backward_pass_keeps_the_forward_result(worker, monkeypatch):
    monkeypatch.setenv("TOY_BACKWARD", "crash")
    (run,) = worker.run([job(gradients=["x"])])
    assert (run.forward.status, run.backward.status) == ("computed", "crash")


@pytest.mark.parametrize(
    "line",
    [
        '{"hello": 1}',
        '{"done": true}',
        '{"outputs": []}',
        '{"outputs": [{"dtype": "float32", "shape": [5], "data": "AAAA"}]}',
        '{"outputs": [{"dtype": "object", "shape": [], "data": ""}]}',
    ],
)
def test_an_answer_outside_the_protocol_is_a_finding(worker, line):
    assert between_sound_calls(worker, line) == ("crash", "an answer outside the protocol")


def test_a_surplus_answer_does_not_shift_the_results_of_other_calls(worker):
    assert between_sound_calls(worker, '{"error": "surplus"}') == ("crash", "more answers than calls")


def test_a_hang_is_a_finding(worker):
    worker.timeout = 1
    assert between_sound_calls(worker, "hang") == ("timeout", "no answer within 1 s")


def test_a_large_call_gets_more_time(worker):
    worker.timeout = 1
    (run,) = worker.run([replace(job("hang", np.zeros(2**19, np.int8)), alone=True)])
    assert run.forward.message == "no answer within 2 s"


def alone(worker, fault):
    """Once, since the confirmation of a hang doubles the wait."""
    worker.timeout = 1
    (run,) = worker.run([Job(job(fault).call, {"x": X}, alone=True)])
    assert worker.run([job()])[0].forward.computed
    return run.forward


def test_a_worker_that_ignores_its_alarm_is_ended_with_its_children(worker, monkeypatch, tmp_path):
    monkeypatch.setenv("TOY_MARK", str(mark := tmp_path / "pid"))
    assert alone(worker, "deaf").status == "timeout"
    for _ in range(100):
        try:
            if psutil.Process(int(mark.read_text())).status() == psutil.STATUS_ZOMBIE:
                return
        except psutil.NoSuchProcess:
            return
        time.sleep(0.05)
    pytest.fail("the worker's child is still running")


def test_a_flood_ends_at_the_deadline(worker):
    assert alone(worker, "flood").status == "timeout"


def test_an_endless_line_is_not_kept(worker, monkeypatch):
    monkeypatch.setattr("compat.backends.process.MAX_LINE_BYTES", 2**20)
    assert between_sound_calls(worker, "endless line") == ("crash", "an endless line of output")


def test_after_repeated_hangs_the_rest_is_skipped(worker, monkeypatch):
    monkeypatch.setattr("compat.backends.worker.MAX_TIMEOUTS", 1)
    worker.timeout = 1
    assert [each.forward.status for each in worker.run([job("hang"), job()])] == ["timeout", "skipped"]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("refuse", "ValueError: not today"),
        ("crash", "SIGSEGV"),
        ('{"a": 1}\n{}', "does not follow the protocol"),
    ],
)
def test_a_failed_start_names_its_cause_and_the_cure(worker, monkeypatch, fault, cause):
    monkeypatch.setenv("TOY_START", fault)
    with pytest.raises(StartError) as caught:
        worker.describe([])
    assert cause in str(caught.value) and str(caught.value).endswith("-m pip install toy")


@pytest.mark.parametrize("seconds", ["0", "soon", "1.5"])
def test_a_faulty_timeout_is_refused(toy, monkeypatch, seconds):
    monkeypatch.setenv("OPPARITY_TIMEOUT", seconds)
    with pytest.raises(InputError, match="OPPARITY_TIMEOUT"):
        Worker(load_framework("toy", [toy], "target.yaml"))
