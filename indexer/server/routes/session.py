"""Who is calling, and what there is."""

from urllib.parse import urlsplit

from fastapi import APIRouter, Request, Response

from indexer.errors import PlagindexError
from indexer.server import limits
from indexer.server.replies import JsonReply, told_of, try_later
from indexer.server.routes.calls import Called
from indexer.server.schemas import Caller, CollectionList, Health, ListedCollection

router = APIRouter(tags=["server"])
_SESSION_SECONDS = 30 * 24 * 3600


@router.get("/health", response_model=Health)
def health(request: Request) -> Response:
    """Needs no token, and tells nothing else. It is 503 while the index cannot be searched."""
    if not request.app.state.service.is_healthy():
        raise try_later(503, told_of(PlagindexError()), 10)
    return JsonReply(Health())


@router.get("/me", response_model=Caller)
async def describe_token(call: Called) -> Response:
    """The token's name, role and limits."""
    return JsonReply(Caller(call.token.name, call.token.role, list(call.token.collections), limits.UPLOAD_BYTES))


@router.get("/collections", response_model=CollectionList)
def list_collections(call: Called) -> Response:
    """The collections that the token reaches."""
    with call.service.catalog() as catalog:
        reached = (stored for name, stored in catalog.collections().items() if call.token.reaches(name))
        listed = [
            ListedCollection(one.name, one.role, one.counts.submissions, one.counts.files, one.counts.templates)
            for one in reached
        ]
    return JsonReply(CollectionList(listed))


@router.post("/session", status_code=204, include_in_schema=False)
async def sign_in(call: Called, request: Request) -> Response:
    return _with_cookie(call, request.state.secret, _SESSION_SECONDS)


@router.delete("/session", status_code=204, include_in_schema=False)
async def sign_out(call: Called) -> Response:
    return _with_cookie(call, "", 0)


def _with_cookie(call: Called, secret: str, seconds: int) -> Response:
    reply, public = Response(status_code=204), urlsplit(call.service.address.public_url)
    reply.set_cookie(
        call.service.address.cookie,
        secret,
        seconds,
        path=f"{public.path}/",  # Other programs behind the same proxy must not be sent the token.
        secure=public.scheme == "https",
        httponly=True,
        samesite="lax",
    )
    return reply
