"""The ASGI application."""

import tempfile
from typing import Any

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.routing import Route
from starlette.types import ASGIApp

from indexer import __version__
from indexer.errors import InputError, PlagindexError
from indexer.server.access_log import AccessLog
from indexer.server.guard import Guard
from indexer.server.replies import API, JsonReply, log, told_of
from indexer.server.routes import cases, jobs, moss_pages, page, permits, reviews, session, work
from indexer.server.schemas import Problem
from indexer.server.service import Service

_REFUSALS: dict[int | str, dict[str, Any]] = {
    status: {"model": Problem, "description": meaning}
    for status, meaning in {
        400: "The request is malformed, or is for another host.",
        401: "The token is missing, unknown or revoked.",
        403: "The token may not do this.",
        404: "There is no such thing, or the token does not reach it.",
        409: "It conflicts with what is there.",
        413: "It is too large.",
        422: "The input cannot be used.",
        429: "The token has used its share. See Retry-After.",
        503: "The index cannot be used at the moment. See Retry-After.",
    }.items()
}


def application(service: Service) -> ASGIApp:
    app = FastAPI(
        title="plagindex",
        version=__version__,
        summary="Add submissions, check a class, read its cases and record verdicts.",
        openapi_url=None,  # With it come pages that load their scripts from elsewhere.
        redirect_slashes=False,
        default_response_class=JsonReply,
        generate_unique_id_function=lambda route: route.name,
        exception_handlers={PlagindexError: _failed, RequestValidationError: _invalid, HTTPException: _refused},
    )
    app.state.service = service
    described = APIRouter(include_in_schema=False)

    @described.get(f"{API}/openapi.json")
    @described.get("/openapi.json")
    def description() -> Response:
        return JsonReply(app.openapi())

    routers = [(API, routes.router) for routes in (session, work, jobs, cases, reviews, permits)]
    routers += [("", router) for router in (page.router, moss_pages.router, described)]
    for prefix, router in routers:
        app.include_router(router, prefix=prefix, responses=_REFUSALS)
    paths = (prefix + route.path for prefix, router in routers for route in router.routes if isinstance(route, Route))
    return AccessLog(Guard(app, service), paths)


async def _failed(request: Request, error: PlagindexError) -> Response:
    detail = told_of(error)
    if isinstance(error, InputError):
        return JsonReply(Problem(detail), 422)
    log.error("%s", error)
    return JsonReply(Problem(detail), 503, {"Retry-After": "10"})


async def _invalid(request: Request, error: RequestValidationError) -> Response:
    faults = (f"{'.'.join(map(str, each['loc'][1:])) or each['loc'][0]}: {each['msg']}." for each in error.errors()[:5])
    return JsonReply(Problem(" ".join(faults)), 422)


async def _refused(request: Request, error: HTTPException) -> Response:
    if isinstance(cause := error.__cause__, OSError):  # FastAPI would blame the caller, who would not try again.
        problem = f"Cannot keep an upload in {tempfile.gettempdir()}: {cause.strerror}. Make room, or set TMPDIR."
        return await _failed(request, PlagindexError(problem))
    return JsonReply(Problem(error.detail), error.status_code, error.headers)
