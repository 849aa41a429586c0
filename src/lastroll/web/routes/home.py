"""The home page: one's own tables and crews, finding a table by its code, and resuming a save."""

from contextlib import suppress
from typing import IO

from starlette.datastructures import FormData, UploadFile
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lastroll.engine.errors import Invalid, NotFound, Refused, Unavailable
from lastroll.tables.tokens import code_in, digest, invitation_in
from lastroll.web.context import COOKIE, context, is_remote, refuse_remote, remember
from lastroll.web.errors import status_of
from lastroll.web.one_tap import one_table, token_for
from lastroll.web.rendering import go_to, page
from lastroll.web.routes.crews import crews_at_a_glance
from lastroll.web.uploads import LARGEST_SAVE_UPLOAD, receiving, resume_save


async def home(request: Request) -> Response:
    return await _home(request)


async def _home(request: Request, refusal: Refused | None = None, code: str = "") -> Response:
    token = request.cookies.get(COOKIE)
    mine = None  # The rest of the page is of use even while the store is out of reach.
    with suppress(Unavailable):
        mine = await context(request).registry.held_by(token) if token else []
    status = status_of(refusal) if refusal else 200
    return page(
        request,
        "home.html",
        status,
        mine=mine,
        remote=is_remote(request),
        digest=digest(token or ""),
        crews=await crews_at_a_glance(request),
        problem=refusal,
        code=code,
    )


async def find_table(request: Request) -> Response:
    typed = request.query_params.get("code", "")
    # Only the table's own address is looked up, so that a proxy can route by it.
    if code := code_in(typed):
        invitation = invitation_in(typed)
        return go_to(request, f"t/{code}?invitation={invitation}" if invitation else f"t/{code}")
    return await _home(request, NotFound("A table’s code is four letters."), typed[:200])


async def upload_save(request: Request) -> Response:
    refuse_remote(request, "open a new table")
    async with receiving(request), request.form(max_files=1, max_fields=8) as sent:
        save = sent.get("save")
        if not (isinstance(save, UploadFile) and save.filename):
            return await _home(request, Invalid("Choose a save file first."))
        return await _resume(request, sent, save.file, save.filename)


async def _resume(request: Request, sent: FormData, file: IO[bytes], name: str) -> Response:
    token = token_for(request, sent)

    async def resume() -> str:
        table, _ = await resume_save(request, file, name, token)
        return table.code

    try:
        code = await one_table(token, sent, resume)
    except Invalid as refusal:
        return await _home(request, refusal)
    return remember(request, go_to(request, f"t/{code}"), token)


routes = [
    Route("/", home),
    Route("/join", find_table),
    Route("/saves", upload_save, methods=["POST"], max_body_size=LARGEST_SAVE_UPLOAD),
]
