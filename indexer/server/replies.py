"""Responses, and what a failure tells its caller."""

import json
import logging
from dataclasses import asdict
from typing import Any

from fastapi import HTTPException
from fastapi.responses import HTMLResponse, JSONResponse, Response

from indexer.errors import InputError
from indexer.report.records import as_json
from indexer.results import Result
from indexer.server.places import without_paths

API = "/api/v1"
log = logging.getLogger("plagindex")


class JsonReply(JSONResponse):
    """In ASCII, because a file's name may hold bytes that are not text."""

    def render(self, content: Any) -> bytes:
        return json.dumps(content, separators=(",", ":"), default=asdict).encode()


class HtmlReply(HTMLResponse):
    def render(self, content: Any) -> bytes:
        return content if isinstance(content, bytes) else content.encode("utf-8", "replace")


def result_json(result: Result) -> Response:
    return Response("".join(as_json(result)), media_type="application/json")


def not_found(what: str) -> HTTPException:
    """The same for what a token may not see as for what does not exist."""
    return HTTPException(404, f"There is no such {what}.")


def try_later(status: int, reason: str, seconds: int) -> HTTPException:
    return HTTPException(status, f"{reason} Try again in {seconds} s.", {"Retry-After": str(seconds)})


def told_of(error: BaseException) -> str:
    """Only a message about the caller's own input is sure to name neither the index nor another collection."""
    if isinstance(error, InputError):
        return without_paths(str(error))
    return "The index cannot be used at the moment. The server's log says why."
