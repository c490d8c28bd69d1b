"""The pages of a MOSS result. Whoever has the address can read them, as scrapers must."""

from fastapi import APIRouter, Request, Response

from indexer.server.moss.pages import INDEX, OWN_VIEW
from indexer.server.replies import HtmlReply, not_found
from indexer.server.routes.cases import OWN_POLICY
from indexer.server.service import Service

router = APIRouter(include_in_schema=False)
_POLICY = {"Content-Security-Policy": "default-src 'none'; frame-src 'self'; img-src data:; frame-ancestors 'self'"}


@router.get("/results/0/{number}")
@router.get("/results/0/{number}/")
@router.get("/results/0/{number}/{page}")
def moss_page(request: Request) -> Response:
    service: Service = request.app.state.service
    number, name = request.path_params["number"], request.path_params.get("page", INDEX)
    if (page := service.moss_results.page(number, name, service.catalog)) is None:
        raise not_found("result, or it has expired")
    return HtmlReply(page, headers=OWN_POLICY if name == OWN_VIEW else _POLICY)
