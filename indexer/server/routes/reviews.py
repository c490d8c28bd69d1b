"""Verdicts, notes and claims. Each is in the index, under the token's name, before it is acknowledged."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Response

from indexer.catalog.cases.claims import give_back, take
from indexer.catalog.cases.pins import HistoryEntry
from indexer.model import Verdict
from indexer.server.cases import VisibleCase, reviewed_in, states_of
from indexer.server.checking import state_of
from indexer.server.replies import JsonReply, not_found
from indexer.server.routes.calls import Called, CaseId, CollectionQuery
from indexer.server.schemas import CaseEvent, CaseEventList, CaseState, NoteRequest, ReviewList, VerdictRequest

router = APIRouter(tags=["reviews"])
Seen = Annotated[list[str] | None, Query()]


@router.get("/reviews", response_model=ReviewList)
def list_reviews(call: Called, collection: CollectionQuery) -> Response:
    """The class's cases that have a history or a taker. `check` names the latest check, which may be `stale`."""
    with call.collection(collection) as (corpus, name):
        check = call.service.checks.latest(corpus, name)
        checked = check.state if check else ""
        states = states_of(corpus, check, name, reviewed_in(corpus, check, name))
        return JsonReply(ReviewList(checked, checked != state_of(corpus, name), states))


@router.put("/cases/{case}/verdict", response_model=CaseState)
def record_verdict(call: Called, case: CaseId, given: VerdictRequest) -> Response:
    """It takes the place of this reviewer's earlier verdict. Where another's differs, the case is disputed."""
    with call.case(case) as found:
        found.reviewer(given.versions).decide(given.verdict, given.note, _settled(found, given.settle, given.seen))
        return JsonReply(found.state())


@router.delete("/cases/{case}/verdict", response_model=CaseState)
def withdraw_verdict(call: Called, case: CaseId, settle: bool = False, seen: Seen = None) -> Response:
    """Takes back this reviewer's verdict. With `settle` also the others', or those in `seen`. Their own note stays."""
    with call.case(case) as found:
        found.reviewer().withdraw(_settled(found, settle, seen), keep_note=True)
        return JsonReply(found.state())


def _settled(case: VisibleCase, settle: bool, seen: list[str] | None) -> list[HistoryEntry]:
    return [entry for entry in case.history.standing if settle and (seen is None or entry.id in seen)]


@router.put("/cases/{case}/note", response_model=CaseState)
def record_note(call: Called, case: CaseId, given: NoteRequest) -> Response:
    """Sets this reviewer's note, with or without a verdict. Earlier ones stay in the history."""
    with call.case(case) as found:
        found.reviewer().set_note(given.note)
        return JsonReply(found.state())


@router.get("/cases/{case}/history", response_model=CaseEventList)
def get_history(call: Called, case: CaseId) -> Response:
    """Every verdict, note and withdrawal, oldest first."""
    with call.case(case) as found:
        history = found.history
    events = [
        CaseEvent(
            entry.reviewer,
            entry.time,
            "verdict" if entry.verdict else "note" if entry.is_note else "withdrawal",
            Verdict(entry.verdict) if entry.verdict else None,
            entry.note,
            entry in history.current,
        )
        for entry in history.entries
    ]
    return JsonReply(CaseEventList(events))


@router.put("/cases/{case}/claim", response_model=CaseState)
def take_case(call: Called, case: CaseId, force: bool = False) -> Response:
    """Tells the others that this reviewer has the case. If another has it, that is a conflict, unless `force`."""
    with call.case(case) as found:
        if not (claim := take(found.records, found.pin, call.token.name, force)):
            raise not_found("case")
        if not claim.is_by(call.token.name):
            raise HTTPException(409, f"{claim.reviewer} has taken this case.")
        return JsonReply(found.state())


@router.delete("/cases/{case}/claim", response_model=CaseState)
def give_case_back(call: Called, case: CaseId) -> Response:
    """Drops this reviewer's claim."""
    with call.case(case) as found:
        give_back(found.records, found.id, call.token.name)
        return JsonReply(found.state())
