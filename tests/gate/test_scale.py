"""Shards, a Dask cluster and several jobs each give the result of one process."""

import json
import socket
import subprocess
import sys
import threading
import time

import psutil
import pytest

from compat.check.cluster import Order, _run_task
from compat.check.session import Session
from compat.check.shard_identity import Shard
from compat.errors import StartError

APIS = ("adaptive_max_pool1d", "ops.adaptive_max_pool2d")
RUN = (*APIS, "--cases", 100, "--no-backward", "--format", "json")
FAULT = "if c.x.shape[-1] == 6: return [c.y[0] + 1, *c.y[1:]]"
MADE = {}


@pytest.fixture(autouse=True)
def small_batches(monkeypatch, plant):
    monkeypatch.setattr("compat.check.batches.BATCH_SIZE", 25)
    plant(FAULT)


@pytest.fixture
def one_machine(run):
    if "whole" not in MADE:
        MADE["whole"] = run("check", *RUN)
    assert MADE["whole"].status == 1
    return MADE["whole"]


@pytest.fixture
def shards(run, tmp_path):
    if "shards" not in MADE:
        MADE["shards"] = [run("check", *RUN, "--shard", f"{number}/3").stdout for number in (1, 2, 3)]
    paths = [tmp_path / f"{number}.json" for number in (1, 2, 3)]
    for path, text in zip(paths, MADE["shards"], strict=True):
        path.write_text(text)
    return paths


@pytest.fixture
def merge(opparity, planted):
    return lambda *arguments: opparity("merge", "--specs", planted.specs, *arguments)


@pytest.mark.parametrize("count", [1, 2, 3, 7])
def test_each_batch_is_in_one_shard_next_to_its_neighbours(count):
    for batches in range(1, 20):
        shards = [Shard(number + 1, count) for number in range(count)]
        owned = [[at for at in range(batches) if shard.has(5, at, batches)] for shard in shards]
        assert [at for each in sorted(owned) for at in each] == list(range(batches))
        assert max(map(len, owned)) - min(map(len, owned)) <= 1


def test_merged_shards_equal_one_machine(one_machine, shards, merge):
    cases = [json.loads(path.read_text())["cases"] for path in shards]
    assert sum(cases) == one_machine.json["cases"] and min(cases) > 0
    merged = merge(*reversed(shards), "--format", "json")
    assert (merged.status, merged.stdout) == (1, one_machine.stdout)
    assert "UNEXPLAINED" in merge(*shards).stdout


def test_merge_refuses_anything_but_one_whole_run(run, opparity, shards, merge, one_machine, tmp_path):
    def refusal(*paths, text=None):
        if text:
            (tmp_path / "other.json").write_text(text)
        done = merge(*paths, *[tmp_path / "other.json"] * bool(text))
        assert (done.status, done.stdout) == (2, "")
        return done.stderr

    last = shards[2].read_text()
    assert "missing: 3" in refusal(*shards[:2])
    assert "both shard 1/3" in refusal(*shards, shards[0])
    assert "see the seed" in refusal(
        *shards[:2], text=run("check", *RUN, "--seed", 1, "--shard", "3/3").stdout
    )
    assert "lacks 'shard'" in refusal(text=one_machine.stdout)
    assert "is not the output" in refusal(*shards[:2], text=last[:-100])
    assert "is not the output" in refusal(*shards[:2], text=last[:-200] + "AAAAAAAA" + last[-192:])
    assert "of format 2" in refusal(*shards[:2], text=last.replace('"format": 1', '"format": 2'))
    (tmp_path / "more").mkdir()
    (tmp_path / "more" / "none.yaml").write_text("mappings: []")
    assert "other specs" in refusal(*shards, "--specs", tmp_path / "more")


@pytest.mark.parametrize("text", ["0/2", "3/2", "2", "a/b", "1/99999"])
def test_a_faulty_shard_is_refused(opparity, text):
    done = opparity("check", "--shard", text)
    assert done.status == 2 and "write it as 2/8" in done.stderr


def test_the_shards_of_a_gate_share_out_its_mappings(run, one_machine):
    parts = [run("gate", *RUN, "--shard", f"{number}/2").json["mappings"] for number in (1, 2)]
    found = {each["source"]: each["findings"] for part in parts for each in part}
    assert found == {each["source"]: each["findings"] for each in one_machine.json["mappings"]}
    assert sum(map(len, parts)) == len(found)


def test_a_gate_gives_the_same_result_for_any_number_of_jobs(run, planted, opparity_process):
    arguments = ("gate", *APIS, "--no-backward", "--format", "json")
    in_lanes = opparity_process(*arguments, "--target", "planted", "--specs", planted.specs, "--jobs", 2)
    assert in_lanes.status == 1
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("compat.check.batches.BATCH_SIZE", 500)
        assert in_lanes.json == run(*arguments).json


@pytest.fixture
def cluster(root):
    """A scheduler and two worker processes, all on the loopback interface."""
    distributed = pytest.importorskip("distributed")
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=0, **local) as scheduler:
        command = [sys.executable, "-m", "distributed.cli.dask_worker", scheduler.scheduler_address]
        command += ["--nthreads=1", "--no-nanny", "--no-dashboard", "--host=127.0.0.1"]
        command += ["--dashboard-address=127.0.0.1:0"]
        workers = [subprocess.Popen(command, cwd=root, stderr=subprocess.DEVNULL) for _ in range(2)]
        try:
            scheduler.wait_for_workers(2, 120)
            yield scheduler.scheduler_address, workers
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


def test_a_cluster_that_loses_a_worker_equals_one_machine(run, plant, one_machine, cluster, tmp_path):
    address, workers = cluster
    signal_file, orphans = tmp_path / "in-a-batch", []
    # The first process to reach a 2-D case says so, and waits in the middle of its batch.
    plant(f"""
        if c.x.ndim == 4 and not os.path.lexists({str(signal_file)!r}):
            try:
                os.symlink(str(os.getpid()), {str(signal_file)!r})
                __import__("time").sleep(3)
            except FileExistsError:
                pass
        {FAULT}
    """)

    def kill_that_worker():
        while not signal_file.is_symlink():
            time.sleep(0.02)
        ancestors = {each.pid for each in psutil.Process(int(str(signal_file.readlink()))).parents()}
        (worker,) = [each for each in workers if each.pid in ancestors]
        orphans.extend(psutil.Process(worker.pid).children(recursive=True))
        worker.kill()

    threading.Thread(target=kill_that_worker, daemon=True).start()
    done = run("check", *RUN, "--scheduler", address)
    assert (done.status, done.stdout) == (1, one_machine.stdout)
    (survivor,) = [each for each in workers if each.poll() is None]
    assert psutil.Process(survivor.pid).children() == []
    assert orphans and all(map(has_ended, psutil.wait_procs(orphans, 1)[1]))


def has_ended(process):
    return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE


def test_a_worker_with_other_specs_is_refused(planted):

    order = Order("run", planted.session.options, "another edition")
    with pytest.raises(StartError, match="other specs"):
        _run_task(order, Session.start, None)


def test_a_scheduler_that_does_not_answer(opparity, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("compat.check.cluster.CONNECT_SECONDS", 0.3)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        done = opparity("check", "--scheduler", f"tcp://127.0.0.1:{silent.getsockname()[1]}")
    assert done.status == 3 and "No Dask scheduler answers" in done.stderr
