import os
import signal
import sys
import time
from pathlib import Path

import pytest

from indexer.errors import InputError, PlagindexError
from indexer.workers import in_workers

both_kinds = pytest.mark.parametrize("fork", [True, False], ids=["forked", "new interpreter"])


def doubled(batch):
    if "die" in batch:
        os.kill(os.getpid(), signal.SIGKILL)
    if "hang" in batch:
        time.sleep(600)
    if "refuse" in batch:
        raise InputError("refused")
    print("a library's chatter")
    return [2 * item for item in batch]


def process_ids(batch):
    return [os.getpid() for _ in batch]


@pytest.mark.slow
@both_kinds
@pytest.mark.parametrize("culprit", ["die", "hang"])
def test_a_worker_that_fails_costs_one_item(culprit, fork):
    batches = [[f"a{n}", f"b{n}"] for n in range(40)]
    batches[3].insert(1, culprit)
    expected = [(item, None if item == culprit else 2 * item) for batch in batches for item in batch]
    assert list(in_workers(doubled, batches, seconds=1.5, fork=fork)) == expected


@both_kinds
def test_batches_larger_than_a_pipe_come_back_in_order(fork):
    items = [str(n) * 200_000 for n in range(30)]
    assert list(in_workers(doubled, ([item] for item in items), 60, fork)) == [(item, 2 * item) for item in items]


@both_kinds
def test_an_error_of_the_work_reaches_the_caller(fork):
    with pytest.raises(InputError, match="refused"):
        list(in_workers(doubled, [["a"], ["refuse"]], 60, fork))


@both_kinds
def test_a_caller_that_stops_early_leaves_no_worker(fork):
    outcomes = in_workers(process_ids, [[n] for n in range(50)], 60, fork)
    _, worker = next(outcomes)
    assert worker != os.getpid()
    outcomes.close()
    assert not Path(f"/proc/{worker}").exists()


def test_a_worker_that_cannot_start_blames_no_item(monkeypatch):
    monkeypatch.setattr(sys, "executable", "/bin/false")
    with pytest.raises(PlagindexError, match="did not start"):
        list(in_workers(doubled, [["a"]], 60, fork=False))
