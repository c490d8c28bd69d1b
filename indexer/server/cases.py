"""Finds a case for a token, with its evidence and with what reviewers have said."""

from collections.abc import Collection
from dataclasses import replace
from functools import cached_property

from indexer.catalog.cases.applying import apply_verdicts
from indexer.catalog.cases.claims import claims_on
from indexer.catalog.cases.history import History, notes_of
from indexer.catalog.cases.ids import checked_id
from indexer.catalog.cases.pins import Pin
from indexer.catalog.cases.records import CaseRecords
from indexer.catalog.cases.reviewing import CaseReviewer
from indexer.catalog.cases.seen import SeenWork
from indexer.catalog.cases.showing import mark_shown
from indexer.catalog.stored import RecordType, now
from indexer.catalog.tokens import AccessToken
from indexer.errors import InputError
from indexer.model import Role
from indexer.pipeline.pinned_case import compare_pinned
from indexer.results import Pair, Result
from indexer.server.checks import Checks, LatestCheck
from indexer.server.places import without_places
from indexer.server.replies import not_found
from indexer.server.schemas import CaseState, ShownOpinion
from indexer.server.visible import VisibleCorpus


def reader_of(token: AccessToken) -> str:
    """Who was shown a case. It differs from every login, as a person may see other versions in each place."""
    return f"token:{token.name}"


def is_visible(pin: Pin, token: AccessToken) -> bool:
    return all(token.reaches(submission.collection) for submission in pin.submissions)


class VisibleCase:
    def __init__(self, corpus: VisibleCorpus, checks: Checks, asked: str, collection: str | None = None) -> None:
        """`collection` is the class in whose check it is shown. By default, that of a current side."""
        self._corpus, self._checks, self._token = corpus, checks, corpus.token
        self.records = CaseRecords(corpus.catalog)
        try:
            [self.id] = self.records.current_ids([checked_id(asked)]).values()
        except InputError:
            raise not_found("case") from None
        histories = self.records.histories([self.id])
        self.history = histories[self.id]
        self._seen = SeenWork(self.records, [self.id], histories)
        work = self._seen.last_shown(self.id, reader_of(self._token))
        self.pin = Pin(key=self.id, case=self.id, time=now(), submissions=work)
        sides = sorted(side.collection for side in work[:2])
        if not work or not is_visible(self.pin, self._token) or collection not in (None, *sides):
            raise not_found("case")
        self.collection = collection or min(sides, key=lambda name: corpus.collections().get(name) is not Role.CURRENT)

    @cached_property
    def check(self) -> LatestCheck | None:
        return self._checks.latest(self._corpus, self.collection)

    @property
    def is_unchecked(self) -> bool:
        return not self.check and self._corpus.collections().get(self.collection) is Role.CURRENT

    def reviewer(self, versions: list[str] | None = None) -> CaseReviewer:
        named = [(half, version) for half, _, version in (each.partition(":") for each in versions or ())]
        work = self._seen.named(self.id, named, {}) if named else self.pin.submissions
        return CaseReviewer(self.records, self.id, self.history, work or self.pin.submissions, self._token.name)

    def evidence(self) -> tuple[LatestCheck, Pair]:
        """From the class's latest check, or else as it was pinned. The pair has today's verdicts."""
        if self.check and self.id in self.check.pairs:
            check = self.check
            [pair] = apply_verdicts(self._corpus, alone(check.result, [check.pairs[self.id]])).pairs
        else:
            check = LatestCheck(without_places(compare_pinned(self._corpus, self.id)), "", frozenset())
            [pair] = check.result.pairs
        mark_shown(self._corpus.catalog, alone(check.result, [pair]), reader_of(self._token))
        return check, pair

    def state(self) -> CaseState:
        if states := states_of(self._corpus, self.check, self.collection, [self.id]):
            return states[0]
        return _state(self.pin, self.check.pairs.get(self.id) if self.check else None, History(), None, self.collection)


def alone(result: Result, pairs: list[Pair]) -> Result:
    return replace(result, command="compare", pairs=pairs, closest=[], groups=[])


def reviewed_in(corpus: VisibleCorpus, check: LatestCheck | None, collection: str) -> set[str]:
    """The cases of a class that may have a history or a taker."""
    records = CaseRecords(corpus.catalog)
    pinned = (records.cases_in(kind, collection) for kind in (RecordType.HISTORY, RecordType.CLAIMS))
    return set(check.pairs if check else ()).union(*pinned)


def states_of(
    corpus: VisibleCorpus, check: LatestCheck | None, collection: str, cases: Collection[str]
) -> list[CaseState]:
    """Of those that have a history or a taker."""
    records = CaseRecords(corpus.catalog)
    histories, claims = records.histories(cases), claims_on(records, cases)
    pins: dict[str, Pin] = {**claims, **{case: history.entries[-1] for case, history in histories.items()}}
    pairs: dict[str, Pair] = {}
    if check:
        listed = alone(check.result, [check.pairs[case] for case in pins if case in check.pairs])
        pairs = {pair.id: pair for pair in apply_verdicts(corpus, listed).pairs}
    return [
        _state(pin, pairs.get(case), histories[case], claims[case].reviewer if case in claims else None, collection)
        for case, pin in sorted(pins.items())
        if is_visible(pin, corpus.token)
    ]


def _state(pin: Pin, pair: Pair | None, history: History, taker: str | None, collection: str) -> CaseState:
    opinions = [ShownOpinion(o.id, o.reviewer, o.time, o.time[:10], o.verdict, o.note) for o in history.opinions]
    if pair:
        return CaseState(pair.id, pair.a, pair.b, pair.flagged, pair.verdict, pair.note, pair.disputed, taker, opinions)
    a, b = sorted(side.name if side.collection == collection else side.key for side in pin.submissions[:2])
    said = history.verdict, notes_of(history.opinions), history.disputed
    return CaseState(pin.case, a, b, False, *said, taker, opinions)
