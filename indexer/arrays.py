"""Array idioms that stand in for loops over files, tokens and postings."""

from collections.abc import Iterator
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]
Hashes = NDArray[np.uint64]
Floats = NDArray[np.floating[Any]]
Scalar = TypeVar("Scalar", bound=np.generic)

_SIEVE = 4096
_TAKEN_AT_ONCE, _SUMMED_AT_ONCE = 32_768, 262_144


def offsets(lengths: NDArray[Any]) -> NDArray[np.int64]:
    """Where each of several runs laid end to end begins, and where the last one ends."""
    result = np.zeros(len(lengths) + 1, np.int64)
    result[1:] = lengths  # `cumsum` takes ten times as long over a mask if it has to convert it.
    return np.add.accumulate(result, out=result)


def running_count(marked: Mask) -> NDArray[np.int32]:
    """Like `np.cumsum`, at the speed of `offsets`."""
    counts = marked.astype(np.int32)
    return np.add.accumulate(counts, dtype=np.int32, out=counts)


def ranges(starts: Indices, lengths: Indices) -> NDArray[np.int64]:
    """The indices of all the ranges, one range after another."""
    bounds = offsets(lengths)
    result: NDArray[np.int64] = (starts - bounds[:-1]).repeat(lengths)
    result += np.arange(bounds[-1])
    return result


def run_numbers(lengths: Indices) -> NDArray[np.int32]:
    """For each item of several runs laid end to end, the number of its run."""
    return np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)


def runs_at(places: Indices, lengths: Indices) -> NDArray[np.int32]:
    """The `run_numbers` of a few sorted places."""
    return run_numbers(np.diff(places.searchsorted(offsets(lengths))))


def taken(table: NDArray[Scalar], places: Indices) -> NDArray[Scalar]:
    """Like `take`, which first copies all narrow places to eight bytes each. A negative one counts from the end."""
    result = np.empty(len(places), table.dtype)
    for start in range(0, len(places), _TAKEN_AT_ONCE):
        result[start : start + _TAKEN_AT_ONCE] = table.take(places[start : start + _TAKEN_AT_ONCE])
    return result


def remaining_in_runs(lengths: Indices) -> NDArray[np.uint8]:
    """For each item of several runs laid end to end, how many items of its run stand from it on, up to 255."""
    ends = np.repeat(np.cumsum(lengths, dtype=np.int32), lengths)
    return np.minimum(ends - np.arange(len(ends), dtype=np.int32), 255).astype(np.uint8)


def inside(size: int, starts: Indices, stops: Indices) -> Mask:
    """Marks the indices that lie in any of the ranges, which may overlap."""
    steps = np.zeros(size + 1, np.int32)
    np.add.at(steps, starts, np.int32(1))
    np.add.at(steps, stops, np.int32(-1))
    return np.add.accumulate(steps[:-1], dtype=np.int32) > 0


def inside_apart(size: int, starts: Indices, stops: Indices) -> Mask:
    """Like `inside`, and far quicker, for ranges that are sorted and do not overlap."""
    lengths = np.diff(np.column_stack((starts, stops)).ravel(), prepend=0, append=size)
    return np.repeat(np.arange(len(lengths)) % 2 == 1, lengths)


def changes(values: NDArray[Any]) -> Mask:
    """Marks the first of each run of equal values."""
    result = np.empty(len(values), np.bool_)
    result[:1] = True
    np.not_equal(values[1:], values[:-1], out=result[1:])
    return result


def true_runs(mask: Mask) -> tuple[Indices, Indices]:
    edges = np.flatnonzero(np.diff(mask, prepend=False, append=False))
    return edges[::2], edges[1::2]


def distinct(values: NDArray[Scalar]) -> NDArray[Scalar]:
    """Like `np.unique`, whose hash table is several times slower than this sort."""
    values = np.sort(values)
    return values[changes(values)]


def locate(sorted_values: NDArray[Scalar], wanted: NDArray[Scalar]) -> tuple[Indices, Mask]:
    """Where each wanted value stands, and whether it is there at all."""
    if not len(sorted_values):
        return np.zeros(len(wanted), np.intp), np.zeros(len(wanted), np.bool_)
    places = np.minimum(sorted_values.searchsorted(wanted), len(sorted_values) - 1)
    return places, sorted_values[places] == wanted


def joined(parts: list[NDArray[Scalar]], dtype: type[Scalar]) -> NDArray[Scalar]:
    return np.concatenate(parts, dtype=dtype) if parts else np.zeros(0, dtype)


def ranks_in_runs(run_of: NDArray[Any]) -> NDArray[np.int64]:
    """Each item's place in its run of equal values, from 0."""
    places = np.arange(len(run_of))
    return places - np.maximum.accumulate(np.where(changes(run_of), places, 0))


def sort_with_places(keys: Hashes) -> np.uint64:
    """A stable sort in place by the high bits, many times faster than `argsort`.

    Each key's old place rides in its low bits. Returns their mask.
    """
    low = np.uint64((1 << len(keys).bit_length()) - 1)
    keys &= ~low
    keys |= np.arange(len(keys), dtype=np.uint32)
    keys.sort()
    return low


def sorted_with_places(keys: Hashes) -> tuple[Hashes, Indices]:
    low = sort_with_places(packed := keys.copy())
    places = (packed & low).view(np.int64)
    packed &= ~low
    return packed, places


def chunks(costs: NDArray[Any], budget: int) -> Iterator[slice]:
    """Cuts a list into slices of about the budget each."""
    starts = np.flatnonzero(changes(offsets(costs)[:-1] // budget)).tolist()
    return map(slice, starts, [*starts[1:], len(costs)])


def sums(values: NDArray[Any], lengths: Indices, precision: type[np.number[Any]] = np.float32) -> Floats:
    """Of each of several runs laid end to end."""
    totals, filled = np.zeros(len(lengths)), np.flatnonzero(lengths)
    bounds = offsets(lengths[filled])
    # `reduceat` first converts all that it is given.
    for runs in chunks(lengths[filled], _SUMMED_AT_ONCE) if len(values) > _SUMMED_AT_ONCE else [slice(0, len(filled))]:
        start, stop = bounds[runs.start], bounds[runs.stop]
        totals[filled[runs]] = np.add.reduceat(values[start:stop], bounds[runs] - start, dtype=precision)
    return totals


def counts(marked: Mask, lengths: Indices) -> Indices:
    """Of the marks in each of several runs laid end to end."""
    return sums(marked, lengths, np.int32).astype(np.intp)


def within_runs(marked: Mask, run_of: Indices) -> list[slice]:
    """The marked stretches, cut where one run ends and the next begins."""
    places = np.flatnonzero(marked)
    firsts = np.flatnonzero(changes(places - np.arange(len(places))) | changes(run_of[places]))
    lengths = np.diff(firsts, append=len(places))
    return [
        slice(start, start + length) for start, length in zip(places[firsts].tolist(), lengths.tolist(), strict=True)
    ]


def is_in(wanted: NDArray[Scalar], values: NDArray[Scalar]) -> Mask:
    """Like `np.isin`, whose first call imports more of NumPy than a lookup has time for."""
    values = np.sort(values)
    if 8 * len(values) > _SIEVE or 2 * len(wanted) < _SIEVE:
        return locate(values, wanted)[1]
    sieve = np.zeros(_SIEVE, np.bool_)  # The low bits rule out nearly all, several times faster than a search.
    sieve[values.astype(np.intp) & _SIEVE - 1] = True
    found = sieve.take(wanted.astype(np.intp) & _SIEVE - 1)
    places = found.nonzero()[0]
    found[places] = locate(values, wanted[places])[1]
    return found


def quantile(values: Floats, share: float) -> float:
    """Like `np.quantile`, for the same reason."""
    return float(np.interp(share * (len(values) - 1), np.arange(len(values)), np.sort(values)))
