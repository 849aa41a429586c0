"""The JSON API, for outside programs."""

import asyncio
from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.json import encode
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute

from lastroll.engine.errors import Forbidden, Stale, Unknown
from lastroll.engine.installed import game_called
from lastroll.engine.questions import read_as
from lastroll.engine.state import GM
from lastroll.tables import answering, tokens
from lastroll.tables.audience import Reaction
from lastroll.tables.create import Plan
from lastroll.tables.history.recap import recap
from lastroll.tables.roster import WATCHER
from lastroll.tables.saves import save_file
from lastroll.tables.table import Table
from lastroll.tables.timers import next_due
from lastroll.tables.view import view
from lastroll.web.answers import Answer, read_json
from lastroll.web.context import (
    context,
    count_new_table,
    let_in,
    refuse_remote,
    seat_guest,
    table_of,
    token_of,
    watched_table,
)
from lastroll.web.downloads import attachment, from_journal
from lastroll.web.errors import json_response
from lastroll.web.live.sockets import JsonSocket
from lastroll.web.slow_work import spool, write
from lastroll.web.uploads import LARGEST_SAVE_UPLOAD, receiving, resume_save

ORDINARY_RUN = 1000  # windows, which is more than a whole show of eight bots has
BOTS_POLLS = 1000


async def health(request: Request) -> Response:
    await context(request).registry.check_store()
    return json_response({"ok": True})


async def open_table(request: Request) -> Response:
    refuse_remote(request, "open a new table")
    plan: Plan = read_as(Plan, read_json(await request.body(), Any))
    rules = context(request).catalogue.rules(game_called(plan.game), plan.rules)
    count_new_table(request)
    token = tokens.new_token()
    if plan.crew:  # Its owner keeps their token. A browser's cookie is never given to a script.
        if "authorization" not in request.headers:
            raise Unknown("To carry on a crew, send its owner’s token as a bearer token.")
        token = token_of(request) or ""
    table = await context(request).registry.open(rules, plan, token)
    return json_response(_opened(table, token), 201)


def _opened(table: Table, token: str) -> dict[str, str]:
    return {"code": table.code, "token": token, "invitation": table.invitation}


async def upload_save(request: Request) -> Response:
    refuse_remote(request, "open a new table")  # before its upload is read
    token = tokens.new_token()
    async with receiving(request):
        with spool() as file:
            async for part in request.stream():
                write(file, part)
            table, warning = await resume_save(request, file, "The save", token)
    return json_response(_opened(table, token) | {"warning": warning}, 201)


async def take_seat(request: Request) -> Response:
    body = await request.body()
    table, token = await table_of(request), tokens.new_token()
    name = read_as(answering.Guest, read_json(body, Any)).name
    seat = await context(request).registry.change(
        table, lambda: seat_guest(request, table, token, name)
    )
    return json_response({"seat": seat, "token": token}, 202 if seat is None else 201)


async def watch(request: Request) -> Response:
    table = await watched_table(request)
    return json_response({"token": tokens.watcher_token(table.watching_key)}, 201)


async def look(request: Request) -> Response:
    table = await table_of(request)
    member = table.member(token_of(request))
    table.heard_from(member.number)
    status = 200 if table.roster.has_let_in(member) else 202
    return Response(view(table, member), status, media_type="application/json")


async def whole_story(request: Request) -> Response:
    here, (table, _) = context(request), await let_in(request)
    parts = table.game, table.rules, table.header

    def tell() -> Iterator[bytes]:
        yield b'{"lines":['
        for at, line in enumerate(recap(*parts, table.journal.entries()).lines):
            speech = here.speech.address(table, line)
            told = {"text": line.text, "tone": line.tone, "roll": line.roll, "speech": speech}
            comma = b"," if at else b""
            yield comma + encode({key: it for key, it in told.items() if it})
        yield b"]}"

    return await from_journal(request, table, tell, "application/json")


async def answer(request: Request) -> Response:
    body = await request.body()  # first, or the table might be put away while it came
    table = await table_of(request)
    table.member(token := token_of(request))  # A stranger is told so, whatever they sent.
    version, _ = await read_json(body, Answer).give(request, table, lambda: table.member(token))
    await _bots_finish(table)
    return json_response({"version": version})


async def _bots_finish(table: Table) -> None:
    """A program expects to find its next prompt there, unless bots have hours left to play."""
    for _ in range(BOTS_POLLS):
        if not (0 < table.run < ORDINARY_RUN and next_due(table) <= 0):
            return
        await asyncio.sleep(0.01)


class FromTheAudience(Struct, forbid_unknown_fields=True):
    react: Reaction | None = None
    vote: int | None = None


async def take_part(request: Request) -> Response:
    body = await request.body()
    table, token = await table_of(request), token_of(request)
    member, who = table.member(token), tokens.digest(token or "")
    if not (table.roster.settings.audience and table.roster.has_let_in(member)):
        raise Forbidden("This table has no audience that you can be part of.")
    sent: FromTheAudience = read_as(FromTheAudience, read_json(body or b"{}", Any))
    if sent.vote is not None:
        if any(seat != GM for seat in member.seats):
            raise Forbidden("Players have votes of their own.")
        if sent.vote not in table.ballot():
            raise Stale("That is not being voted on now.")
        table.audience.vote(who, sent.vote, table.state)
    if sent.react:
        table.audience.react(who, sent.react, table.now(), member is not WATCHER)
        table.take_stock()
        table.on_change(())
    return Response(status_code=204)


async def download(request: Request) -> Response:
    table = await table_of(request)
    member = table.member(token_of(request))
    save_file.check_download(table, member)
    lines = partial(save_file.lines_for, table, member)
    return attachment(
        table, await from_journal(request, table, lines, "application/jsonl"), "jsonl"
    )


async def delete(request: Request) -> Response:
    await delete_table(request)
    return Response(status_code=204)


async def delete_table(request: Request) -> None:
    table = await table_of(request)
    if not table.roster.is_founder(table.member(token_of(request))):
        raise Forbidden("Only a table’s owner can delete it: whoever opened it.")
    await context(request).registry.delete(table)


routes = [
    Route("/api/tables/{code}/answers", answer, methods=["POST"]),
    Route("/api/tables/{code}", look),
    WebSocketRoute("/api/tables/{code}/live", JsonSocket.serve),
    Route("/api/tables", open_table, methods=["POST"]),
    Route("/api/saves", upload_save, methods=["POST"], max_body_size=LARGEST_SAVE_UPLOAD),
    Route("/api/tables/{code}", delete, methods=["DELETE"]),
    Route("/api/tables/{code}/seats", take_seat, methods=["POST"]),
    Route("/api/tables/{code}/audience", take_part, methods=["POST"]),
    Route("/api/tables/{code}/watchers", watch, methods=["POST"]),
    Route("/api/tables/{code}/story", whole_story),
    Route("/api/tables/{code}/save", download),
    Route("/healthz", health),
]
