"""Sweeps and simulations on a real Dask scheduler with worker processes."""

import json
import socket
from pathlib import Path

import pytest
from support.dask_cluster import Cluster

from cutcard import CutcardError, Player, Rules, simulate, sweep
from cutcard.cli import main
from cutcard.parallel.cluster import connect
from cutcard.report.simulation.data import simulation_json

pytestmark = pytest.mark.xdist_group("cluster")  # One cluster serves them all, in this order.

RULES = Rules(decks=2)
GRID = {"decks": [1, 2, 4, 6], "seats": [1, 2], "count": "hi-lo", "top": 0, "rounds": 200_000}
ANOTHER_VERSION = "--preload", "import cutcard._version as v; v.__version__ = '0.0.1'"


@pytest.fixture(scope="module")
def cluster():
    with Cluster() as started:
        yield started


@pytest.fixture
def executor(cluster):
    cluster.grow_to(2)
    with connect(cluster.address) as (connected, threads):
        assert threads == 2
        yield connected


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("cutcard.parallel.cluster.START_SECONDS", 1)
    monkeypatch.setattr("cutcard.parallel.cluster.RECOVERY_SECONDS", 1)


def once_under_way(mishap):
    """A progress function that calls `mishap` once, when part of the work is done."""
    waiting = [mishap]
    return lambda share: 0.2 < share < 1 and waiting and waiting.pop()()


def figures(simulation):
    return json.dumps(simulation_json(simulation, {}))


def test_a_simulation_outlives_a_worker(cluster, executor):
    run = {"player": Player(count="hi-lo", bets={0: 1, 2: 4}), "rounds": 2_000_000, "seed": 3}
    progress = once_under_way(cluster.kill_a_worker)
    remote = simulate(RULES, **run, executor=executor, workers=2, progress=progress)
    assert len(cluster.workers) == 1
    assert figures(remote) == figures(simulate(RULES, **run, workers=1))


def test_a_sweep_outlives_a_worker(cluster, executor, tmp_path):
    progress = once_under_way(cluster.kill_a_worker)
    remote = sweep(GRID, tmp_path / "remote", executor=executor, workers=2, progress=progress)
    assert len(cluster.workers) == 1
    assert list(remote.rows()) == list(sweep(GRID, tmp_path / "local").rows())


def test_the_library_takes_dasks_own_executor(cluster):
    cluster.grow_to(max(1, len(cluster.workers)))
    remote = simulate(RULES, rounds=50_000, seed=1, executor=cluster.client.get_executor())
    assert figures(remote) == figures(simulate(RULES, rounds=50_000, seed=1))


@pytest.mark.slow
def test_a_strategy_file_travels_to_the_workers(cluster, capsys):
    cluster.grow_to(2)
    strategy = Path(__file__).parents[2] / "examples/mimic_dealer.py"
    line = ["simulate", "--strategy", str(strategy), "--rounds", "1e5", "--seed", "1", "--json"]
    answers = []
    for where in ([], ["--scheduler", cluster.address]):
        assert main(line + where) == 0
        answers.append(json.loads(capsys.readouterr().out))
    assert answers[0] == answers[1]


def test_a_lost_scheduler_is_an_error(cluster, impatient):
    """This ends the shared cluster, so it comes after the tests that use it."""
    cluster.grow_to(max(1, len(cluster.workers)))
    progress = once_under_way(cluster.scheduler.kill)
    with connect(cluster.address) as (executor, _), pytest.raises(CutcardError, match="scheduler"):
        simulate(RULES, rounds=3_000_000, seed=1, executor=executor, progress=progress)


def test_no_workers_and_then_one_of_another_version(impatient, capsys):
    with Cluster() as cluster:
        line = ["simulate", "--rounds", "1e5", "--scheduler", cluster.address]
        assert main(line) == 2
        assert "has no workers" in capsys.readouterr().err
        cluster.grow_to(1, *ANOTHER_VERSION)
        assert main(line) == 2
        assert "another version of cutcard: 0.0.1" in capsys.readouterr().err


def test_an_unreachable_scheduler(impatient, capsys):
    with socket.socket() as deaf:  # Our own port, on which nothing listens.
        deaf.bind(("127.0.0.1", 0))
        assert main(["simulate", "--scheduler", f"127.0.0.1:{deaf.getsockname()[1]}"]) == 2
    assert capsys.readouterr().err.startswith("Error: No Dask scheduler answers")


@pytest.mark.parametrize("address", ["", "localhost", "tcp://:1", "ftp://a:1", "a:b", "a:1/b"])
def test_a_bad_address(address):
    with pytest.raises(CutcardError, match="not a scheduler's address"), connect(address):
        pass
