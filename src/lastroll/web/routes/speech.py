"""The voice over HTTP: how it stands, fetching it, and the audio of a table's lines."""

import asyncio
import re
from collections.abc import Coroutine
from typing import Any

from msgspec.structs import asdict
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from lastroll.engine.errors import Forbidden, NotFound
from lastroll.speech import wav
from lastroll.tables.roster import Member
from lastroll.tables.table import Table
from lastroll.web.context import context, is_remote, let_in, refuse_remote
from lastroll.web.errors import json_response
from lastroll.web.speech import GONE, pieces_of


async def status(request: Request) -> Response:
    return _status(request, *await let_in(request))


async def fetch(request: Request) -> Response:
    table, member = await let_in(request)
    if not member.owner:
        raise Forbidden("Only somebody with the table’s controls can fetch its voice.")
    refuse_remote(request, "fetch a voice")
    context(request).speech.supply.provide(table.rules.pack.speaker)
    return _status(request, table, member, 202)


async def listen(request: Request) -> Response:
    table, member = await let_in(request)
    context(request).speech.listen(table)
    return _status(request, table, member)


def _status(request: Request, table: Table, member: Member, code: int = 200) -> Response:
    standing = asdict(context(request).speech.status(table))
    return json_response(standing | {"may_fetch": member.owner and not is_remote(request)}, code)


async def audio(request: Request) -> Response:
    here, (table, _) = context(request), await let_in(request)
    key, part = request.path_params["key"], request.query_params.get("part")
    words = await here.speech.find(table, key, here.slow_work)
    story, pieces = table.story, pieces_of(table, words)
    wanted = [at for at in range(len(pieces)) if part in (None, str(at))]
    if not wanted:
        raise NotFound(f"This line’s parts are 0 to {len(pieces) - 1}." if pieces else GONE)
    here.speech.listen(table)
    here.speech.expect_after(table, words, wanted[0])

    async def make() -> list[bytes]:
        return [
            await here.speech.studio.make(table.code, pieces[at], urgent=at == 0) for at in wanted
        ]

    files = await _while_wanted(request, make())
    if table.story is not story:  # It may have been struck while it was being made.
        await here.speech.find(table, key, here.slow_work)
    return _ranged(request, wav.join(files), {"speech-parts": str(len(pieces))})


async def _while_wanted(request: Request, work: Coroutine[Any, Any, list[bytes]]) -> list[bytes]:
    """Do the work, unless the browser hangs up first.

    A screen hangs up when a line is cut short, and its next line must not wait for the rest.
    """

    async def hang_up() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    making, leaving = asyncio.create_task(work), asyncio.create_task(hang_up())
    try:
        await asyncio.wait((making, leaving), return_when=asyncio.FIRST_COMPLETED)
        if making.done():
            return making.result()
        leaving.result()
        raise ClientDisconnect
    finally:
        making.cancel()
        leaving.cancel()


def _ranged(request: Request, file: bytes, headers: dict[str, str]) -> Response:
    """The file, or the part that a `Range` header asks for. Safari plays nothing without that."""
    headers["accept-ranges"], size = "bytes", len(file)
    asked = re.fullmatch(r"bytes=([0-9]{0,12})-([0-9]{0,12})", request.headers.get("range", ""))
    if not (asked and any(asked.groups())):
        return Response(file, 200, headers, "audio/wav")
    start = int(asked[1]) if asked[1] else max(0, size - int(asked[2]))
    end = min(size, int(asked[2]) + 1) if all(asked.groups()) else size
    if start >= end:
        return Response(b"", 416, headers | {"content-range": f"bytes */{size}"})
    headers["content-range"] = f"bytes {start}-{end - 1}/{size}"
    return Response(file[start:end], 206, headers, "audio/wav")


routes = [
    Route("/api/tables/{code}/speech/{key}", audio),
    Route("/api/tables/{code}/voice", status),
    Route("/api/tables/{code}/voice", fetch, methods=["POST"]),
    Route("/api/tables/{code}/voice/listeners", listen, methods=["POST"]),
]
