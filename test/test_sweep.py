import csv
import json
import os
import signal
from pathlib import Path

import numpy as np
import pytest
from processes import new_interpreter, process
from support import hrl, trials_of, wait_until

from hrl_control.runs.comparison import median_interval

GRID = "--seeds", 2, "--trials", 6, "--set", "planner.gamma=0.3,0.6"


def alone(folder, seed, gamma):
    change = f"planner.gamma={gamma}"
    assert (
        hrl("train", "standup", "--out", folder, "--seed", seed, "--trials", 6, "--set", change)
        == 0
    )
    return trials_of(folder)


def children(pid):
    return Path(f"/proc/{pid}/task/{pid}/children").read_text().split()


def test_it_survives_a_lost_worker_resumes_and_compares(run, tmp_path, capsys):
    with new_interpreter("sweep", "standup", "--out", run, *GRID, "--episodes", 1) as child:
        workers = wait_until(lambda: [w for c in children(child.pid) for w in children(c)])
        os.kill(int(workers[0]), signal.SIGKILL)
        assert child.wait(120) == 0
    assert trials_of(run / "planner.gamma=0.6" / "seed_1") == alone(tmp_path / "alone", 1, 0.6)

    first = run / "planner.gamma=0.3" / "seed_0" / "result.json"
    before = json.loads(first.read_text())
    assert hrl("sweep", "standup", "--out", run, *GRID, "--episodes", 1, "--seeds", 3) == 0
    assert json.loads(first.read_text()) == before
    assert "planner.gamma=0.6  0 of 3" in capsys.readouterr().out
    assert [row["seeds"] for row in csv.DictReader((run / "sweep.csv").open())] == ["3", "3"]
    assert (run / "sweep.png").read_bytes().startswith(b"\x89PNG")
    assert hrl("sweep", "standup", "--out", run, *GRID) == 2
    assert "never overwritten" in capsys.readouterr().err


def test_ctrl_c_does_not_wait_for_the_runs(run):
    with new_interpreter(
        "sweep", "standup", "--out", run, "--seeds", 2, "--trials", 10**5
    ) as child:
        assert child.stdout.read(5)  # The progress bar has appeared.
        wait_until(lambda: any(map(children, children(child.pid))))
        child.send_signal(signal.SIGINT)
        assert "Traceback" not in child.communicate(timeout=60)[0]
    assert child.returncode == 130


def test_a_dask_cluster_gives_the_same_runs_though_it_loses_a_worker(run, tmp_path):
    distributed = pytest.importorskip("distributed")
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster:
        address = cluster.scheduler_address
        with process(
            "hrl", "sweep", "standup", "--out", run, *GRID, "--scheduler", address
        ) as child:
            wait_until(lambda: all(w.processing for w in cluster.scheduler.workers.values()))
            os.kill(cluster.workers[0].pid, signal.SIGKILL)
            assert child.wait(120) == 0
    assert trials_of(run / "planner.gamma=0.3" / "seed_1") == alone(tmp_path / "alone", 1, 0.3)


@pytest.mark.parametrize(
    "values", ["planner.gamma=0.5,7", "planner.gamma=", "planner.gamma=0.5,0.5"]
)
def test_a_bad_grid_starts_nothing(run, values):
    assert hrl("sweep", "standup", "--out", run, "--seeds", 1, "--set", values) == 2
    assert not run.exists()


def test_the_interval_covers_the_true_median_at_least_95_times_in_100():
    _, low, high = median_interval(np.random.default_rng(0).normal(size=(10, 5000)))
    assert 0.95 <= np.mean((low < 0) & (high > 0)) < 0.99
