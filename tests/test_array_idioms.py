"""The array idioms that have a quicker path give what NumPy's plain ones give."""

import numpy as np
import pytest

from indexer.arrays import is_in, offsets, running_count


@pytest.mark.parametrize("dtype", [np.uint64, np.uint32, np.int64])
@pytest.mark.parametrize("size", [0, 40, 9000])
@pytest.mark.parametrize("known", [0, 30, 3000])
def test_is_in(dtype, size, known):
    chance = np.random.default_rng(size + known)
    pool = chance.integers(np.iinfo(dtype).min, np.iinfo(dtype).max, 6000, dtype)
    wanted, values = chance.choice(pool, size), chance.choice(pool, known)
    assert is_in(wanted, values).tolist() == np.isin(wanted, values).tolist()


@pytest.mark.parametrize("size", [0, 1, 70_000])
def test_counting_a_mask(size):
    marked = np.random.default_rng(size).random(size) < 0.7
    assert running_count(marked).tolist() == np.cumsum(marked).tolist()
    assert offsets(marked).tolist() == [0, *np.cumsum(marked).tolist()]
