"""The review page, and what its script asks for. These shapes follow the page, and are no part of the API."""

import base64
import hashlib
from functools import cache
from importlib.resources import files

from fastapi import APIRouter, HTTPException, Response
from jinja2 import Environment, Template

from indexer.intake.found import IntakeOptions
from indexer.pipeline.settings import Settings
from indexer.report.html import served_page, served_policy
from indexer.report.page_data import PageData
from indexer.server.cases import VisibleCase
from indexer.server.replies import API, HtmlReply, JsonReply
from indexer.server.routes.calls import Called, CaseId, CollectionQuery
from indexer.server.routes.cases import Files, Home, looked_up, shown_result

router = APIRouter(include_in_schema=False)


@router.get("/")
def review_page() -> Response:
    return HtmlReply(served_page(), headers={"Content-Security-Policy": served_policy()})


@router.get(f"{API}/page/report")
async def listing(call: Called, collection: CollectionQuery) -> Response:
    """The page has just awaited a check. While work keeps arriving, another would be no less out of date."""
    return await call.with_check(
        collection, lambda *found: JsonReply(PageData(shown_result(*found)).listing()), any_age=True
    )


@router.get(f"{API}/page/cases/{{case}}")
async def opened_case(call: Called, case: CaseId, collection: Home = None) -> Response:
    def answered(found: VisibleCase) -> Response:
        check, pair = found.evidence()
        return JsonReply(check.opened(pair))

    return await call.with_case(case, collection, answered)


@router.post(f"{API}/page/lookups")
async def pasted_code(call: Called, file: Files) -> Response:
    return await looked_up(call, file, IntakeOptions(), Settings(), lambda result: JsonReply(PageData(result).report()))


def sign_in_form(refusal: HTTPException) -> Response:
    template, script = _sign_in_assets()
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = (
        f"default-src 'none'; script-src 'sha256-{digest}'; style-src 'unsafe-inline'; img-src data:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
    page = template.render(script=script, problem=refusal.detail if refusal.status_code == 403 else "")
    return HtmlReply(page, refusal.status_code, {"Content-Security-Policy": policy})


@cache
def _sign_in_assets() -> tuple[Template, str]:
    page, script = (files("indexer.server").joinpath(f"sign_in.{end}").read_text("utf-8") for end in ("html", "js"))
    return Environment(autoescape=True).from_string(page), script
