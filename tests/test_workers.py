import os
import signal
import time

import pytest

from indexer.workers import in_workers


def doubled(batch):
    if "die" in batch:
        os.kill(os.getpid(), signal.SIGKILL)
    if "hang" in batch:
        time.sleep(600)
    return [2 * item for item in batch]


@pytest.mark.parametrize("culprit", ["die", "hang"])
def test_a_worker_that_fails_costs_one_item(culprit):
    batches = [[f"a{n}", f"b{n}"] for n in range(12)]
    batches[3].insert(1, culprit)
    expected = [(item, None if item == culprit else 2 * item) for batch in batches for item in batch]
    assert list(in_workers(doubled, batches, seconds=1.5)) == expected
