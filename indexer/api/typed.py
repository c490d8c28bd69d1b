"""What typed names and ids mean in an index."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from indexer.api.case_ids import CaseIds
from indexer.catalog.cases.ids import case_id
from indexer.catalog.cases.records import CaseRecords
from indexer.catalog.erasing import Targets
from indexer.catalog.near_names import did_you_mean, names_of
from indexer.catalog.reading import IndexCorpus
from indexer.catalog.removed import Removed
from indexer.catalog.roster import People, current_rosters
from indexer.catalog.stored import joined, party_of
from indexer.catalog.typed_ids import TypedId, may_be_id, recorded_cases
from indexer.catalog.typed_names import (
    CHOICES_NAMED,
    as_scanned,
    courses_in,
    in_one_assignment,
    only_one,
    shown_ids,
    split_version,
    submissions_called,
)
from indexer.errors import InputError
from indexer.model import COURSE_ID, Role, Submission, no_progress
from indexer.phrases import some_of
from indexer.results import Result

Case = str | tuple[str, str]
"""A case's id, the start of it, or the names of its two sides."""


class Typed:
    def __init__(self, corpus: IndexCorpus, key: CaseIds | None = None) -> None:
        self._corpus, self._catalog, self._key = corpus, corpus.catalog, key or CaseIds(None)

    @cached_property
    def everyone(self) -> list[Submission]:
        return [one for name in self._corpus.collections() for one in self._corpus.submissions(name)]

    def two(self, a: str, b: str) -> tuple[Submission, Submission]:
        a, b = map(self._key.real_name, (a, b))
        try:
            one, other = self._corpus.named(a), self._corpus.named(b)  # It reads no more than these two.
        except InputError:
            found = in_one_assignment(self._called(a), self._called(b), self._cases_at_issue)
            one, other = map(self._version, (a, b), map(only_one, (a, b), found))
        if one.key == other.key:
            raise InputError(f"Both names mean {one.key}. Name two submissions.")
        return one, other

    def _called(self, typed: str) -> list[Submission]:
        """`check` prints names alone only for current work, so that comes first."""
        for name in dict.fromkeys((typed, split_version(typed)[0])):
            if found := submissions_called(name, self.everyone) or self._scanned_as(name):
                found = [one for one in found if name == typed or self._has(one, split_version(typed)[1])] or found
                return [one for one in found if self._corpus.role(one.collection) is Role.CURRENT] or found
        offer = did_you_mean(typed, names_of(self.everyone))
        raise InputError(
            f"{typed} is no submission of the index at {self._catalog.name}.{offer} Give two paths that exist, "
            "two names as `check` prints them, or add --class PATH to those that `scan` prints."
        )

    def _has(self, work: Submission, commit: str) -> bool:
        return any(one.commit.startswith(commit) for one in self._corpus.timeline_of(work).versions_of(work))

    def _cases_at_issue(self) -> set[str]:
        """Flagged today, or with a verdict or report. A pair that was only looked at must not catch a verdict."""
        records = CaseRecords(self._catalog)
        reviewed = (case for case, history in records.histories().items() if history.standing)
        flagged = self._checked().flagged if Role.CURRENT in self._corpus.collections().values() else []
        return records.reported_cases().union(reviewed, (pair.id for pair in flagged))

    def _checked(self) -> Result:
        from indexer.pipeline.check import check_collections
        from indexer.pipeline.settings import Settings

        return check_collections(self._corpus, [], Settings(), False, no_progress)

    def _version(self, typed: str, found: Submission) -> Submission:
        commit = "" if submissions_called(typed, [found]) else split_version(typed)[1]
        return self._corpus.named(f"{found.key}@{commit}") if commit else found

    def _scanned_as(self, name: str) -> list[Submission]:
        return [indexed for scanned, indexed in as_scanned(self._catalog, self.everyone) if scanned.key == name]

    def case(self, case: Case) -> str:
        """A whole id that means nothing comes back as it is."""
        if not isinstance(case, str):
            a, b = self.two(*case)
            if party_of(a) == party_of(b):
                raise InputError(f"{a.key} and {b.key} have the same owner, so they make no case.")
            return case_id(a, b)
        typed = TypedId(case)
        if found := self.cases(typed):
            return typed.only(found)
        if not typed.whole:
            raise InputError(f"{typed.text} is not a case id of this index, nor the start of one. `check` prints them.")
        return self._key.real(typed.whole)

    def cases(self, typed: TypedId) -> set[str]:
        """Those that were shown or reviewed come first, then any two submissions, then what a check would show."""
        records = CaseRecords(self._catalog)
        if typed.whole:
            real = self._key.real(typed.whole)
            if len(self._catalog.submissions_by_party(real.split("-"))) == 2:
                return {real}
        if found := self._begun(typed, recorded_cases(self._catalog)):
            return found if len(found) == 1 else set(records.current_ids(found).values())
        if typed.second:
            return typed.among(self._halves)
        if not any(half.startswith(typed.first) for half in self._halves):
            return set()
        result = self._checked()
        return self._begun(typed, (pair.id for pair in (*result.pairs, *result.closest)))

    def _begun(self, typed: TypedId, cases: Iterable[str]) -> set[str]:
        cases = set(cases)
        if found := {case for case in cases if typed.begins(case) or typed.begins(self._key.anonymous(case))}:
            return found
        printed = defaultdict(list)
        for half, parties in self._halves.items():
            for party in parties:
                printed[party].append(half)
        return {
            case
            for case in cases
            for first, second in [case.split("-")]
            if any(typed.begins(joined(a, b)) for a in printed[first] for b in printed[second])
        }

    @cached_property
    def _halves(self) -> dict[str, set[str]]:
        """From each half that `check`, `scan` or anonymous output may print to the index's own."""
        halves = defaultdict(set, {party: {party} for party in map(party_of, self.everyone)})
        own = set(halves)
        for scanned, indexed in as_scanned(self._catalog, self.everyone):
            if (half := party_of(scanned)) not in own:
                halves[half].add(party_of(indexed))
        return halves | {half: {real} for half, real in self._key.halves.items()}

    def _sides(self, typed: str) -> list[Submission]:
        """Of the case that it names, if any."""
        cases = self.cases(id := TypedId(typed)) if may_be_id(typed) else None
        parties = id.only(cases).split("-") if cases else []
        return [one for one in self.everyone if party_of(one) in parties]

    def otherwise(self, typed: str) -> list[Submission]:
        """For what is nobody's name in the index."""
        return self._scanned_as(typed) or self._sides(typed)

    def targets(self, asked: Targets, is_confirmed: bool) -> Targets:
        """For `remove`. What means nothing here is passed on, to be refused or to finish an earlier removal."""
        removed, submissions = Removed(self._catalog), set()
        people = {self._person(typed, removed, is_confirmed) or typed for typed in asked.people}
        for typed in map(self._key.real_name, asked.submissions):
            if removed.has("submission", typed):
                submissions.add(typed)
            elif found := self._erasable(typed, removed):
                submissions.add(only_one(typed, found).key)
            elif person := self._person(typed, removed, is_confirmed):
                people.add(person)
            elif near := submissions_called(split_version(typed)[0], self.everyone) or self._sides(typed):
                choices = some_of([one.key for one in near], CHOICES_NAMED)
                raise InputError(f"{typed} is not one submission's name, so nothing was changed. Name it: {choices}.")
            else:
                submissions.add(typed)
        return Targets(frozenset(submissions), frozenset(people), asked.collections)

    def _erasable(self, typed: str, removed: Removed) -> list[Submission]:
        """What was erased before still counts, so that the same command finishes a removal and erases no more."""
        possible = (Submission(name, typed.rpartition("/")[2], ()) for name in self._catalog.collections())
        erased = [one for one in possible if removed.has("submission", one.key)]
        return submissions_called(typed, [*self.everyone, *erased], exactly=True) or self._scanned_as(typed)

    def _person(self, typed: str, removed: Removed, is_confirmed: bool) -> str:
        """A platform's id or a roster's alias. Another person's whole id may be the start of this one's."""
        ids = {id for one in self.everyone for id in shown_ids(one)}
        if typed in ids or removed.has("person", typed):
            return typed
        listed = People(current_rosters(self._catalog)).listed.values()
        found = {one.alias for one in listed if typed in (one.alias, *one.ids)} or self._clones(typed, ids, removed)
        begun = set() if found or ":" not in typed[:-1] else {id for id in ids if id.startswith(typed)}
        if len(choices := sorted(found | begun)) > 1:
            named = some_of(choices, CHOICES_NAMED)
            raise InputError(f"{typed} could be {len(choices)} people, so nothing was changed. Name one: {named}.")
        if begun and not is_confirmed:
            raise InputError(f"{typed} is only the start of {choices[0]}, so nothing was changed. Give the whole id.")
        return next(iter(choices), "")

    def _clones(self, name: str, ids: set[str], removed: Removed) -> set[str]:
        """The ids of the clones of that name, unless other work has it too."""
        possible = {f"{COURSE_ID}{course}/{name}" for course in courses_in(self._catalog)}
        found = {id for id in possible if id in ids or removed.has("person", id)}
        return set() if any(one.name == name and found.isdisjoint(one.people) for one in self.everyone) else found
