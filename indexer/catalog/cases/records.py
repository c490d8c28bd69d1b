"""Reads and writes the records of cases, under today's case ids. Writing takes no lock."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import product
from typing import TypeVar

from indexer.catalog.cases.history import History
from indexer.catalog.cases.ids import case_id
from indexer.catalog.cases.pins import HistoryEntry, Pin, Showing
from indexer.catalog.catalog import Catalog
from indexer.catalog.garbage import discard
from indexer.catalog.removed import Removed
from indexer.catalog.renames import Renames
from indexer.catalog.stored import PINS, RecordType, collection_tag, joined, party_of
from indexer.model import digests_of

AnyPin = TypeVar("AnyPin", bound=Pin)
_ID_LENGTH = len("k3j5x2ab-m7qp4c5d")


class CaseRecords:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.renames = Renames(catalog)

    def pins(self, kind: RecordType, form: type[AnyPin], cases: Collection[str] | None) -> dict[str, list[AnyPin]]:
        """By case, oldest first. With None, of all cases."""
        keys = self.catalog.records.keys(kind)
        wanted = (
            key for key in keys if cases is None or any(case in cases for case in self._ids_after(key[:_ID_LENGTH]))
        )
        stored = (self._current(form.of(*record)) for record in self.catalog.records.get(kind, wanted).items())
        found: dict[str, list[AnyPin]] = defaultdict(list)
        for pin in sorted(stored, key=lambda pin: (pin.time, pin.key)):
            if cases is None or pin.case in cases:
                found[pin.case].append(pin)
        return found

    def cases_in(self, kind: RecordType, collection: str) -> set[str]:
        """Those with a side in the collection that have a record of this kind."""
        found = self.catalog.records.find(kind, [collection_tag(collection)])
        return set().union(*(self._ids_after(record.key[:_ID_LENGTH]) for record in found))

    def reported_cases(self) -> set[str]:
        """Reports are large, so it reads only those whose id may have changed."""
        ids = [self._ids_after(key[:_ID_LENGTH]) for key in self.catalog.records.keys(RecordType.REPORTED)]
        unsure = set().union(*(choices for choices in ids if len(choices) > 1))
        return set().union(*ids).difference(unsure).union(self.reports(unsure))

    def histories(self, cases: Collection[str] | None = None) -> dict[str, History]:
        entries = self.pins(RecordType.HISTORY, HistoryEntry, cases)
        return defaultdict(History, {case: History(its) for case, its in entries.items()})

    def reports(self, cases: Collection[str]) -> dict[str, list[Showing]]:
        return self.pins(RecordType.REPORTED, Showing, cases)

    def showings(self, cases: Collection[str]) -> dict[str, list[Showing]]:
        """Reports included."""
        found = self.pins(RecordType.SHOWN, Showing, cases)
        for case, reports in self.reports(cases).items():
            found[case] = sorted([*found[case], *reports], key=lambda showing: showing.time)
        return found

    def current_ids(self, cases: Iterable[str]) -> dict[str, str]:
        """An id that `check` once printed leads to the case's id of today, where just one case can be meant."""
        choices = {case: self._ids_after(case) for case in cases}
        changed = {case: ids for case, ids in choices.items() if len(ids) > 1}
        current = {case: case for case in choices}
        if not changed:
            return current
        possible = set().union(*changed.values())
        became: dict[str, set[str]] = defaultdict(set)
        for kind in PINS:
            for case, pins in self.pins(kind, Pin, possible).items():
                for pin in pins:
                    became[pin.key[:_ID_LENGTH]].add(case)
        indexed = self.catalog.submissions_by_party({party for case in possible for party in case.split("-")})
        for case, ids in changed.items():
            meant = became[case] or {one for one in ids if all(indexed[party] for party in one.split("-"))}
            if len(meant) == 1:
                [current[case]] = meant
        return current

    def add(self, kind: RecordType, pins: Sequence[AnyPin]) -> list[AnyPin]:
        """Returns those that were kept: none may bring back what `remove` erases meanwhile.

        That writes its marks before it looks for pins, and this looks for marks after it has written.
        """
        written = self._allowed(pins)
        self.catalog.records.put(kind, (pin.record() for pin in written))
        kept = self._allowed(written)
        kept_keys = {pin.key for pin in kept}
        self.delete(kind, [pin for pin in written if pin.key not in kept_keys])
        return kept

    def delete(self, kind: RecordType, pins: Sequence[Pin]) -> None:
        discard(self.catalog, digests_of(submission for pin in pins for submission in pin.submissions))
        self.catalog.records.delete(kind, [pin.key for pin in pins])

    def _allowed(self, pins: Sequence[AnyPin]) -> list[AnyPin]:
        if not pins:
            return []
        removed = Removed(self.catalog)
        return [pin for pin in pins if not any(map(removed.covers, pin.submissions))]

    def _ids_after(self, case: str) -> set[str]:
        return {joined(*parties) for parties in product(*map(self.renames.successors, case.split("-")))}

    def _current(self, pin: AnyPin) -> AnyPin:
        """Two who turned out to be one team keep their case under its old id."""
        a, b, *others = (self.renames.current(submission, pin.time) for submission in pin.submissions)
        return pin if party_of(a) == party_of(b) else replace(pin, case=case_id(a, b), submissions=(a, b, *others))
