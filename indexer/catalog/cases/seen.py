"""Finds the versions of a case's work that its reviewer saw. Where that is in doubt, it takes the earlier ones."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import product

from indexer.catalog.cases.evidence import best_pair
from indexer.catalog.cases.history import History, login
from indexer.catalog.cases.ids import distinct, sides_of
from indexer.catalog.cases.records import CaseRecords
from indexer.catalog.stored import party_of, version_of
from indexer.model import Submission

Work = tuple[Submission, ...]
"""As `Pin.submissions`. A side whose version is not known has no files. Empty if there is no such case."""


class SeenWork:
    def __init__(self, records: CaseRecords, cases: Collection[str], histories: Mapping[str, History]) -> None:
        self._records = records
        self._histories = histories
        self._showings = records.showings(cases)
        manifests = list(records.catalog.manifests({party for case in cases for party in case.split("-")}))
        self._rewritten = {manifest.read.key: manifest.rewritten for manifest in manifests}
        self._indexed: dict[str, list[Submission]] = {}
        for manifest in sorted(manifests, key=lambda manifest: manifest.read.key):
            self._indexed.setdefault(party_of(manifest.read), []).append(manifest.submission)

    def last_shown(self, case: str, reader: str = "") -> Work:
        """To the reader or this login, or in a report. Failing that to anyone, and else what is indexed now."""
        showings, user = self._showings[case], reader or login()
        own = [showing for showing in showings if showing.login in (user, "")]
        return (own or showings)[-1].submissions if showings else self._latest(case)

    def named(self, case: str, versions: Sequence[tuple[str, str]], secrets: Mapping[str, str]) -> Work:
        """As a page lists them. The secrets, by half of a case id, are those of an anonymous page's key."""
        pins = [*self._showings[case], *self._histories[case].entries]
        known = distinct([*(one for pin in pins for one in pin.submissions), *self.indexed(case)])
        known_sides = sides_of(case, known)
        if not all(known_sides):
            return ()
        found = distinct(
            one
            for half, version in versions
            for one in (*known_sides[0], *known_sides[1])
            if party_of(one) in self._records.renames.successors(half)
            and version_of(one, secrets.get(half, "")) == version
        )
        a, b = (
            seen[0] if seen else replace(side[-1], files=())
            for seen, side in zip(sides_of(case, found), known_sides, strict=True)
        )
        return distinct([a, b, *found])

    def before(self, case: str, time: str) -> Work:
        """For a file that names no versions: the first that were shown before it was written and await a verdict."""
        entries = self._histories[case].entries
        answered = max((entry.time for entry in entries if entry.time < time and not entry.is_note), default="")
        if earlier := [showing for showing in self._showings[case] if showing.time <= time]:
            return next((showing for showing in earlier if showing.time > answered), earlier[-1]).submissions
        return tuple(
            replace(one, files=()) if self._rewritten.get(one.key, "") > time else one for one in self._latest(case)
        )

    def indexed(self, case: str) -> list[Submission]:
        return [one for party in case.split("-") for one in self._indexed.get(party, ())]

    def _latest(self, case: str) -> Work:
        if pairs := list(product(*sides_of(case, self.indexed(case)))):
            return distinct([*best_pair(self._records.catalog, pairs), *self.indexed(case)])
        pins = [*self._showings[case], *self._histories[case].entries]
        return pins[-1].submissions if pins else ()
