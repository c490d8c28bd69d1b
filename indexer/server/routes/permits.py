"""Permitted fragments: lecture code and the like, which count as starter code for a class."""

from fastapi import APIRouter, Response

from indexer.catalog.cases.permits import Cut, Permit, add_permit, permit_named, permits_in, undo_permit
from indexer.catalog.catalog import Catalog
from indexer.catalog.stored import party_of, version_of
from indexer.errors import InputError
from indexer.model import Submission
from indexer.server.cases import VisibleCase, is_visible
from indexer.server.replies import JsonReply, not_found
from indexer.server.routes.calls import Call, Called, CollectionQuery
from indexer.server.schemas import PermitRequest, Permitted, PermittedList

router = APIRouter(tags=["permitted fragments"])
_CUT_ELSEWHERE = "This fragment is cut from work that your token does not reach."


@router.get("/permitted", response_model=PermittedList)
def list_permitted(call: Called, collection: CollectionQuery) -> Response:
    """Oldest first."""
    with call.collection(collection) as (corpus, name):
        return JsonReply(
            PermittedList([_shown(call, corpus.catalog, one) for one in permits_in(corpus.catalog, [name])])
        )


@router.post("/permitted", status_code=201, response_model=Permitted)
async def permit_fragment(call: Called, asked: PermitRequest) -> Response:
    """From now on, this stretch of a case's file is starter code for the class, also on the command line."""

    def permitted(case: VisibleCase) -> Response:
        catalog = case.records.catalog
        cut = Cut(_side(case, asked), asked.path, asked.start, asked.end)
        permit = add_permit(catalog, case.pin, case.collection, cut, call.token.name, asked.note)
        return JsonReply(_shown(call, catalog, permit), 201)

    return await call.with_case(asked.case, asked.collection, permitted)


@router.delete("/permitted/{permit}", status_code=204)
def undo_permitted(call: Called, permit: str) -> Response:
    """The fragment is evidence again."""
    with call.service.catalog() as catalog:
        if not (found := permit_named(catalog, permit[:100])) or not call.token.reaches(found.fragment.collection):
            raise not_found("permitted fragment")
        undo_permit(catalog, found)
    return Response(status_code=204)


def _side(case: VisibleCase, asked: PermitRequest) -> Submission:
    if asked.version:
        for one in case.reviewer([asked.version]).work:
            if f"{party_of(one)}:{version_of(one)}" == asked.version:
                return one
    elif asked.side:
        check, pair = case.evidence()
        return next(entry.submission for entry in check.result.submissions if entry.name == getattr(pair, asked.side))
    raise InputError("Say which side it is from: a, b, or the version of one that was shown. Load the case again.")


def _shown(call: Call, catalog: Catalog, permit: Permit) -> Permitted:
    [content] = catalog.contents([permit.fragment.files[0].digest]).values()
    case = permit.case if is_visible(permit, call.token) else None
    note = permit.note if case else ""
    text = content.text if call.token.reaches(permit.submissions[2].collection) else _CUT_ELSEWHERE
    return Permitted(permit.id, permit.fragment.collection, case, text, note, permit.reviewer, permit.time)
