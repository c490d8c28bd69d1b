"""One line for each request. uvicorn's own would lack the caller and the duration, and hold a MOSS result's key."""

import json
import logging
import time
from collections.abc import Iterable
from http import HTTPMethod

from starlette.routing import compile_path
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from indexer.catalog.tokens import AccessToken

access_log = logging.getLogger("plagindex.access")


def log_request(token: AccessToken | None, method: str, route: str, status: int | str, began: float) -> None:
    caller = json.dumps(token.name, ensure_ascii=False) if token else "-"
    access_log.info("%s %s %s %s %.3fs", caller, method, route, status, time.monotonic() - began)


class AccessLog:
    """It writes nothing that a caller typed: a method or path is one of ours, or else a dash."""

    def __init__(self, app: ASGIApp, routes: Iterable[str]) -> None:
        self._app = app
        self._routes = {route: compile_path(route)[0] for route in routes}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        began, status = time.monotonic(), "-"

        async def noting_status(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            await self._app(scope, receive, noting_status)
        finally:
            method = scope["method"] if scope["method"] in HTTPMethod.__members__ else "-"
            route = next((route for route, pattern in self._routes.items() if pattern.match(scope["path"])), "-")
            log_request(scope.get("state", {}).get("token"), method, route, status, began)
