"""Starting a check, and following it or an upload."""

import re

from fastapi import APIRouter, Response

from indexer.catalog.inbox import HandoverKind, Inbox
from indexer.catalog.tokens import TokenRole
from indexer.server.checks import CheckJob
from indexer.server.places import shown_skipped, without_paths
from indexer.server.replies import JsonReply, not_found, told_of
from indexer.server.routes.calls import Call, Called
from indexer.server.schemas import CheckRequest, Job

router = APIRouter(tags=["jobs"])
_INDEXED_ELSEWHERE = "This is the class that "
"""How the one note begins that names another collection. Searching notes for hidden names would let them be guessed."""


@router.post("/checks", status_code=202, response_model=Job)
def start_check(call: Called, asked: CheckRequest) -> Response:
    """Checks a class against all that the token reaches. If nothing has changed since the last, it is done at once."""
    return JsonReply(_job_of_check(call.start_check(asked.collection)), 202)


@router.get("/jobs/{job}", response_model=Job)
def poll_job(call: Called, job: str) -> Response:
    """A submitter sees only their own submissions. A check's job ends with the server: start it again."""
    if call.token.role is TokenRole.REVIEWER and (check := call.service.checks.job(job, call.token)):
        return JsonReply(_job_of_check(check))
    return JsonReply(job_of_handover(call, job))


def _job_of_check(check: CheckJob) -> Job:
    job = Job(check.id, "check", check.collection, "running" if check.stage else "waiting", check.stage)
    if check.outcome.done():
        job.state, job.stage = "done", ""
        if error := check.outcome.exception():
            job.state, job.message = "failed", told_of(error)
    return job


def job_of_handover(call: Call, name: str) -> Job:
    token = call.token
    with call.service.catalog() as catalog:
        handover = Inbox(catalog).handover(name) if re.fullmatch("[0-9a-f]{32}", name) else None
        sources = [source.path for source in catalog.sources()] if handover and handover.notes else []
    if not handover or not all(map(token.reaches, (handover.collection, *handover.collections))):
        raise not_found("job")
    is_upload = handover.kind is HandoverKind.UPLOAD
    if token.role is not TokenRole.REVIEWER and (is_upload or handover.sender != token.name):
        raise not_found("job")
    job = Job(name, "upload" if is_upload else "submission", handover.collection, "waiting")
    notes = (note for note in handover.notes if not (token.collections and note.startswith(_INDEXED_ELSEWHERE)))
    job.notes, job.skipped = [without_paths(note, sources) for note in notes], shown_skipped(handover.skipped)
    if not handover.is_waiting:
        job.state, job.message = "failed" if handover.has_failed else "done", without_paths(handover.summary)
    elif progress := call.service.inbox.progress.get(name):
        job.state, (job.stage, job.done, job.total) = "running", progress
    else:
        job.message = "It is stored, and will be indexed as soon as the index is free."
    return job
