"""Cases and their evidence, and lookups."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, TypeVar

from fastapi import APIRouter, File, Query, Response, UploadFile

from indexer.catalog.cases.applying import apply_verdicts
from indexer.catalog.cases.showing import mark_shown
from indexer.intake.found import IntakeOptions
from indexer.model import no_progress
from indexer.pipeline.lookup import look_up
from indexer.pipeline.settings import Settings
from indexer.report.html import case_page
from indexer.results import Result
from indexer.server.cases import VisibleCase, alone, reader_of
from indexer.server.checks import LatestCheck
from indexer.server.places import without_places
from indexer.server.received import query_of
from indexer.server.replies import HtmlReply, result_json
from indexer.server.routes.calls import Call, Called, CaseId, CollectionQuery
from indexer.server.schemas import ResultJson
from indexer.server.visible import VisibleCorpus

router = APIRouter(tags=["cases"])
Answer = TypeVar("Answer")
Files = Annotated[list[UploadFile], File(min_length=1)]
Home = Annotated[str | None, Query(max_length=500, description="For a case across collections: whose check to show.")]
OWN_POLICY = {"Content-Security-Policy": "frame-ancestors 'none'"}
"""For a page that states the rest of its policy itself."""


def shown_result(corpus: VisibleCorpus, check: LatestCheck) -> Result:
    result = apply_verdicts(corpus, check.result)
    mark_shown(corpus.catalog, result, reader_of(corpus.token))
    return result


@router.get("/cases", response_model=ResultJson)
async def list_cases(call: Called, collection: CollectionQuery) -> Response:
    """Answers as `check --format json`. It checks first if the index has changed."""
    return await call.with_check(collection, lambda corpus, check: result_json(shown_result(corpus, check)))


@router.get("/cases/{case}", response_model=ResultJson)
async def get_evidence(call: Called, case: CaseId, collection: Home = None) -> Response:
    """Answers as `compare --format json`: from the latest check, or as it was pinned if that no longer lists it."""

    def answered(found: VisibleCase) -> Response:
        check, pair = found.evidence()
        result = alone(check.result, [pair])
        sides = [entry for entry in result.submissions if entry.name in (pair.a, pair.b)]
        skipped = [item for item in result.skipped if item.owner in (pair.a, pair.b)]
        return result_json(replace(result, submissions=sides, skipped=skipped))

    return await call.with_case(case, collection, answered)


@router.get("/cases/{case}/file", response_class=Response, responses={200: {"content": {"text/html": {}}}})
async def get_case_file(call: Called, case: CaseId, collection: Home = None) -> Response:
    """The case file: one printable page that names no other student."""

    def answered(found: VisibleCase) -> Response:
        check, pair = found.evidence()
        return HtmlReply(case_page(check.result, pair), headers=OWN_POLICY)

    return await call.with_case(case, collection, answered)


@router.post("/lookups", response_model=ResultJson)
async def look_up_code(call: Called, file: Files, all: bool = False, prose: bool = False) -> Response:
    """Answers as `lookup --format json`, for a file, several files or an archive. Nothing is stored."""
    return await looked_up(call, file, IntakeOptions(prose=prose), Settings(all_pairs=all), result_json)


async def looked_up(
    call: Call, files: list[UploadFile], intake: IntakeOptions, settings: Settings, render: Callable[[Result], Answer]
) -> Answer:
    def answered(corpus: VisibleCorpus) -> Answer:
        return render(without_places(look_up(corpus, query_of(files, intake), intake, settings, no_progress)))

    async with call.service.turns.for_lookup():
        return await asyncio.wrap_future(call.service.look_up(call.token, answered))
