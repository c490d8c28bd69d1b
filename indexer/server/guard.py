"""Admits or refuses each request, before any of its body is read. What is not listed here needs a reviewer."""

import asyncio
from collections import Counter

from fastapi import HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from indexer.catalog.tokens import AccessToken, TokenRole
from indexer.errors import PlagindexError
from indexer.intake.limits import spelled
from indexer.server import limits
from indexer.server.rates import Rate
from indexer.server.replies import API, JsonReply, log, told_of, try_later
from indexer.server.routes.page import sign_in_form
from indexer.server.service import Service

_MOSS_PAGES = "/results/"
_FOR_SUBMITTERS = {f"{API}/submissions", f"{API}/me", f"{API}/openapi.json", "/openapi.json"}
_BODY_BYTES = {
    f"{API}/uploads": limits.UPLOAD_BYTES,
    f"{API}/submissions": limits.SUBMISSION_BYTES,
    f"{API}/lookups": limits.SUBMISSION_BYTES,
    f"{API}/page/lookups": limits.SUBMISSION_BYTES,
}
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}
_READING = ("GET", "HEAD")


class Guard:
    def __init__(self, app: ASGIApp, service: Service) -> None:
        self._app, self._service = app, service
        self._requests = Rate(limits.REQUESTS_A_MINUTE, 60)
        self._bad_tokens = Rate(limits.BAD_TOKENS_A_MINUTE, 60)
        self._submitted = Rate(limits.SUBMITTED_BYTES_AN_HOUR, 3600)
        self._under_way: Counter[str] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        request = Request(scope)
        try:
            token = await self._admitted(request)
        except HTTPException as refusal:
            is_page = scope["path"] == "/" and refusal.status_code in (401, 403)
            reply = sign_in_form(refusal) if is_page else JsonReply({"detail": refusal.detail}, refusal.status_code)
            reply.headers.update(refusal.headers or {})
            return await reply(scope, receive, with_headers)
        caller = token.hash if token else ""
        self._under_way[caller] += 1
        try:
            await self._app(scope, self._bounded(receive, scope["path"], token), with_headers)
        finally:
            self._under_way[caller] -= 1

    async def _admitted(self, request: Request) -> AccessToken | None:
        path, headers = request.scope["path"], request.headers
        if not self._service.address.is_own_host(headers.get("host", ""), request.scope["server"][0]):
            raise HTTPException(400, "This server does not go by that name. Start it with --url to give it one.")
        if request.method in _READING and (path == f"{API}/health" or path.startswith(_MOSS_PAGES)):
            return None
        if self._is_cross_site(request):
            raise HTTPException(403, "Requests from other sites are refused.")
        token = request.state.token = await self._token_of(request)
        if token.role is not TokenRole.REVIEWER and not (path in _FOR_SUBMITTERS or path.startswith(f"{API}/jobs/")):
            raise HTTPException(403, "A submitter's token can only add submissions.")
        if wait := self._requests.spend(token.hash):
            raise try_later(429, f"A token may make {limits.REQUESTS_A_MINUTE:,} requests a minute.", wait)
        if self._under_way[token.hash] >= limits.REQUESTS_AT_ONCE:
            raise try_later(429, f"A token may have {limits.REQUESTS_AT_ONCE} requests under way.", 1)
        _require_within_limit(path, int(headers.get("content-length", 0)))
        return token

    def _is_cross_site(self, request: Request) -> bool:
        """Another port of this machine counts as another site. Following a link here is allowed."""
        headers, address = request.headers, self._service.address
        if "origin" in headers:
            return not address.is_own_origin(headers["origin"], headers["host"])
        if request.method in _READING:
            is_link = headers.get("sec-fetch-dest") == "document"
            return headers.get("sec-fetch-site") in ("cross-site", "same-site") and not is_link
        # A browser adds the cookie by itself, so that counts only where it also says who asked.
        return "authorization" not in headers and address.cookie in request.cookies

    async def _token_of(self, request: Request) -> AccessToken:
        scheme, _, given = request.headers.get("authorization", "").partition(" ")
        secret = given.strip() if scheme.lower() == "bearer" else request.cookies.get(self._service.address.cookie, "")
        try:
            token = await run_in_threadpool(self._service.token_for, secret) if secret else None
        except PlagindexError as error:
            log.error("%s", error)
            raise try_later(503, told_of(PlagindexError()), 10) from error
        if token and token.role is not TokenRole.MOSS:  # Here a short one could be guessed without limit.
            request.state.secret = secret
            return token
        if secret and (wait := self._bad_tokens.spend(request.client.host if request.client else "")):
            raise try_later(429, "Too many wrong tokens came from this address.", wait)
        detail = "This token is unknown or revoked." if secret else "This needs a token: Authorization: Bearer TOKEN."
        raise HTTPException(401, detail, {"WWW-Authenticate": "Bearer"})

    def _bounded(self, receive: Receive, path: str, token: AccessToken | None) -> Receive:
        """A body may come without its length, or stop coming."""
        received = 0

        async def bounded() -> Message:
            nonlocal received
            try:
                message = await asyncio.wait_for(receive(), limits.IDLE_SECONDS)
            except TimeoutError:
                raise HTTPException(408, "The request stopped arriving. Send it again.") from None
            received += (size := len(message.get("body", b"")))
            _require_within_limit(path, received)
            if token and token.role is TokenRole.SUBMITTER and (wait := self._submitted.spend(token.hash, size)):
                raise try_later(429, f"A submitter may send {spelled(limits.SUBMITTED_BYTES_AN_HOUR)} an hour.", wait)
            return message

        return bounded


def _require_within_limit(path: str, size: int) -> None:
    if size > (most := _BODY_BYTES.get(path, limits.JSON_BYTES)):
        raise HTTPException(413, f"This request may have at most {spelled(most)}. Send less at once.")
