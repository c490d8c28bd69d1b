"""Adding work. It is stored for good before it is acknowledged, and indexed as soon as the index is free."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Annotated

from fastapi import APIRouter, File, Form, HTTPException, Response, UploadFile
from fastapi.concurrency import run_in_threadpool

from indexer.catalog.inbox import Handover, HandoverKind, Inbox, Parcel
from indexer.errors import InputError
from indexer.intake.discover import discover, one_submission
from indexer.intake.files.names import composed
from indexer.intake.found import Discovery, IntakeOptions
from indexer.model import Person, Role
from indexer.phrases import skip_notice
from indexer.server import limits
from indexer.server.received import node_of, parcels_of, submission_of
from indexer.server.replies import JsonReply
from indexer.server.routes.calls import Call, Called
from indexer.server.routes.jobs import job_of_handover
from indexer.server.schemas import Job

router = APIRouter(tags=["work"])
Files = Annotated[list[UploadFile], File(min_length=1)]
CollectionField = Annotated[str, Form(min_length=1, max_length=500, examples=["cs101/2026/hw3"])]
_INDEXING_SECONDS = 10


@router.post("/submissions", status_code=202, response_model=Job)
async def add_submission(
    call: Called,
    file: Files,
    collection: CollectionField,
    name: Annotated[str, Form(min_length=1, max_length=limits.NAME_CHARACTERS, description="The student's.")],
    person: Annotated[str, Form(max_length=limits.NAME_CHARACTERS, description="Their id. Default: the name.")] = "",
) -> Response:
    """Adds one attempt: an archive, or files under their paths. It replaces nothing, and a repeat changes nothing."""
    handover = Handover(HandoverKind.SUBMISSION, call.reached(collection), call.token.name)
    accept = partial(_accept_submission, call, handover, file, _checked(name), person)
    await asyncio.wrap_future(call.service.unpacking_workers.submit(accept))
    with suppress(TimeoutError):
        await asyncio.wait_for(asyncio.wrap_future(call.service.inbox.wake()), _INDEXING_SECONDS)
    return JsonReply(await run_in_threadpool(job_of_handover, call, handover.id), 202)


def _checked(name: str) -> str:
    if not (name := " ".join(composed(name).split())) or not name.isprintable() or "/" in name:
        raise InputError("A name or id must be text that can be printed, without a slash. Give another.")
    return name


def _accept_submission(call: Call, handover: Handover, files: list[UploadFile], name: str, person: str) -> None:
    """Work with one id is never compared with itself, so only a platform's token may give that platform's ids."""
    token, account = call.token, _checked(person or name)
    owner = Person(
        f"{token.platform}:{account}" if token.platform and person else f"token:{token.name}/{account}", name
    )
    loaded = one_submission(submission_of(files), IntakeOptions(), handover.collection).load()
    submission = replace(
        loaded.submission.renamed(name), owners=(owner,), submitted=handover.time, origin=f"sent by {token.name}"
    )
    # One without readable code is kept too, so that a check lists it as not checked.
    parcels = parcels_of(handover, [replace(loaded, submission=submission)], limits.SUBMISSION_TEXT_BYTES)
    handover = replace(handover, collections=[handover.collection], skipped=list(submission.skipped))
    _accept(call, handover, parcels)


@router.post("/uploads", status_code=202, response_model=Job)
def add_upload(
    call: Called,
    file: Files,
    collection: CollectionField,
    role: Annotated[Role | None, Form(description="Of a new collection, or `template` for starter code.")] = None,
    layout: Annotated[str, Form(max_length=500, description="As for `plagindex index`.")] = "",
    prose: Annotated[bool, Form()] = False,
) -> Response:
    """Adds a class, such as a platform's export, or starter code. Poll the job to follow the indexing."""
    name, root, options = call.reached(collection), node_of(file), IntakeOptions(layout or None, prose=prose)
    if role is Role.TEMPLATE:
        discovery = Discovery("", [one_submission(root, options, name)])
    else:
        discovery = discover(root, options, name)
    _require_role(call, {call.reached(found.collection) for found in discovery.found}, role)
    handover = Handover(HandoverKind.UPLOAD, name, call.token.name, role or "")
    loaded = ((found, found.load()) for found in discovery.found)
    named = (
        replace(one, submission=replace(one.submission, collection=call.reached(f.collection))) for f, one in loaded
    )
    parcels = parcels_of(handover, named, limits.UPLOAD_TEXT_BYTES)
    skipped = [*discovery.unreachable, *discovery.skipped]
    if not any(parcel.submission.files for parcel in parcels):
        troubles = [*skipped, *(item for parcel in parcels for item in parcel.submission.skipped)]
        raise InputError(" ".join([f"{root.name} holds no readable code.", *map(skip_notice, troubles[:1])]))
    collections = sorted({parcel.submission.collection for parcel in parcels})
    notes = [note for note in (discovery.grouping, *discovery.notes) if note]
    courses = {course: list(assignments) for course, assignments in discovery.courses.items()}
    _accept(call, replace(handover, collections=collections, courses=courses, notes=notes, skipped=skipped), parcels)
    call.service.inbox.wake()
    return JsonReply(job_of_handover(call, handover.id), 202)


def _require_role(call: Call, collections: set[str], role: Role | None) -> None:
    """Solutions sent to a class's name would else end that class's checks, and mix with its work."""
    if role in (None, Role.TEMPLATE):
        return
    with call.service.catalog() as catalog:
        for name, stored in catalog.collections().items():
            if name in collections and stored.role is not role and stored.counts.submissions:
                advice = "Give this upload a collection of its own. `plagindex index --role` changes a role."
                raise HTTPException(409, f"{name} has the role {stored.role}, not {role}. {advice}")


def _accept(call: Call, handover: Handover, parcels: list[Parcel]) -> None:
    with call.service.catalog() as catalog:
        if not Inbox(catalog).accept(handover, parcels):
            raise HTTPException(409, "This person or collection was erased, and stays out until it is readmitted.")
