"""Crews, as pages and over the API."""

from asyncio import to_thread
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, suppress
from functools import partial
from typing import Any, TypeVar

from msgspec import Struct
from starlette.datastructures import UploadFile
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lastroll.engine.errors import Invalid, NotFound, Refused, Unavailable, Unknown, Unreadable
from lastroll.engine.game import Game
from lastroll.engine.installed import installed_games
from lastroll.engine.questions import read_as
from lastroll.tables import tokens
from lastroll.tables.crews.crew import CREW_NAME_LENGTH, Crew, CrewListing, CrewName
from lastroll.tables.crews.crew_file import LARGEST_CREW_FILE, read_crew, write_crew
from lastroll.tables.crews.honours import Honours, games_of, honours
from lastroll.tables.crews.keeping import Crews
from lastroll.tables.crews.last_table import LastTable, last_table
from lastroll.tables.crews.nights import crew_id
from lastroll.web.answers import read_json
from lastroll.web.context import (
    COOKIE,
    address,
    context,
    count_new_table,
    refuse_remote,
    remember,
    table_of,
    token_of,
)
from lastroll.web.errors import json_response
from lastroll.web.limits import LARGEST_BODY, MOST_SLOW_JOBS
from lastroll.web.one_tap import one_table, token_for
from lastroll.web.rendering import go_to, page
from lastroll.web.uploads import receiving

T = TypeVar("T")

LARGEST_UPLOAD = LARGEST_CREW_FILE + LARGEST_BODY
MOST_ON_A_PAGE = 300  # of each list


class Renaming(Struct, forbid_unknown_fields=True):
    name: CrewName


def _crews(request: Request) -> Crews:
    return context(request).registry.crews


def _is_owner(request: Request, owners: tuple[str, ...]) -> bool:
    return tokens.digest(token_of(request) or "") in owners


def _turn(request: Request, id: str) -> AbstractAsyncContextManager[None]:
    """A place in the crew's queue. Each reading takes a thread, and the tables need those too."""
    return context(request).slow_work.queues.turn(("crew", id), MOST_SLOW_JOBS)


async def _in_turn(request: Request, use: Callable[..., Awaitable[T]], *more: str) -> T:
    """Call one of `Crews`' methods, with the crew in the path and the asker's token."""
    async with _turn(request, id := request.path_params["crew"]):
        return await use(id, token_of(request), *more)


async def _honours(request: Request, crew: Crew) -> list[Honours]:
    games = [game for game in games_of(crew) if game in installed_games()]
    who = "crew", request.path_params["crew"]
    return await context(request).slow_work.do(who, 0, lambda: [honours(crew, g) for g in games])


async def _add(request: Request, content: bytes, name: str, token: str) -> str:
    read = partial(read_crew, content, installed_games(), name)
    crew = await context(request).slow_work.do(address(request), len(content), read)
    return await _crews(request).add(crew, token)


async def crews_at_a_glance(request: Request) -> list[tuple[str, CrewListing]]:
    """A browser's crews, or none while the store is out of reach."""
    with suppress(Unavailable):
        if token := request.cookies.get(COOKIE):
            return await context(request).registry.glance(_crews(request).held_by(token))
    return []


async def last_table_of(request: Request, id: str, game: Game[Any]) -> LastTable | None:
    """How this browser's crew last played a game, if that can be found out just now."""
    registry, token = context(request).registry, request.cookies.get(COOKIE, "")

    async def read() -> LastTable | None:
        async with _turn(request, id):
            crew = await registry.crews.owned(id, token)
            return await to_thread(last_table, registry.store, crew, game, tokens.digest(token))

    with suppress(Refused):
        return await registry.glance(read()) if id else None
    return None


async def mine(request: Request) -> Response:
    if not (token := token_of(request)):
        raise Unknown("Send the token of a seat or an owner, as a bearer token.")
    listed = [
        {"id": id, "name": it.name, "nights": it.nights, "owner": _is_owner(request, it.owners)}
        for id, it in await _crews(request).held_by(token)
    ]
    return json_response({"crews": listed})


async def look(request: Request) -> Response:
    crew = await _in_turn(request, _crews(request).find)
    games = await _honours(request, crew)
    own = {"name": crew.title, "nights": len(crew.nights), "owner": _is_owner(request, crew.owners)}
    return json_response({"id": request.path_params["crew"], **own, "games": games})


async def rename(request: Request) -> Response:
    sent: Renaming = read_as(Renaming, read_json(await request.body(), Any))
    await _in_turn(request, _crews(request).rename, sent.name)
    return Response(status_code=204)


async def export(request: Request) -> Response:
    body = write_crew(await _in_turn(request, _crews(request).owned))
    name = 'attachment; filename="last-roll-crew.json"'
    return Response(body, media_type="application/json", headers={"content-disposition": name})


async def upload(request: Request) -> Response:
    refuse_remote(request, "import a crew")
    count_new_table(request)
    token = tokens.new_token()
    async with receiving(request):
        id = await _add(request, await request.body(), "The file", token)
    return json_response({"id": id, "token": token}, 201)


async def delete(request: Request) -> Response:
    await _in_turn(request, _crews(request).delete)
    return Response(status_code=204)


async def crew_page(request: Request) -> Response:
    crew = await _in_turn(request, _crews(request).find)
    if not (played := await _honours(request, crew)):
        raise NotFound("This crew has yet to finish a game that is installed here.")
    wanted = request.query_params.get("game")
    return page(
        request,
        "crew.html",
        id=request.path_params["crew"],
        crew=crew,
        played=played,
        shown=next((each for each in played if each.game == wanted), played[0]),
        owns=_is_owner(request, crew.owners),
        longest_name=CREW_NAME_LENGTH,
        most=MOST_ON_A_PAGE,
    )


async def crew_of_table(request: Request) -> Response:
    table = await table_of(request)
    async with _turn(request, id := crew_id(table)):
        await _crews(request).find(id, token_of(request))
    return go_to(request, f"crews/{id}?game={table.game.id}")


async def rename_from_page(request: Request) -> Response:
    async with request.form(max_files=0, max_fields=8) as sent:
        try:
            renaming: Renaming = read_as(Renaming, {"name": sent.get("name")})
        except Unreadable as refusal:
            raise refusal.labelled({"name": "The crew’s name"}) from None
    await _in_turn(request, _crews(request).rename, renaming.name)
    return go_to(request, f"crews/{request.path_params['crew']}")


async def delete_from_page(request: Request) -> Response:
    await _in_turn(request, _crews(request).delete)
    return go_to(request, "")


async def upload_from_page(request: Request) -> Response:
    refuse_remote(request, "import a crew")
    count_new_table(request)
    async with receiving(request), request.form(max_files=1, max_fields=8) as sent:
        if not (isinstance(file := sent.get("crew"), UploadFile) and file.filename):
            raise Invalid("Choose a crew’s file first.")
        content, name, token = await file.read(), file.filename, token_for(request, sent)
        id = await one_table(token, sent, lambda: _add(request, content, name, token))
    return remember(request, go_to(request, f"crews/{id}"), token)


routes = [
    Route("/api/crews", mine),
    Route("/api/crews", upload, methods=["POST"], max_body_size=LARGEST_UPLOAD),
    Route("/api/crews/{crew}", look),
    Route("/api/crews/{crew}", rename, methods=["PATCH"]),
    Route("/api/crews/{crew}", delete, methods=["DELETE"]),
    Route("/api/crews/{crew}/file", export),
    Route("/crews", upload_from_page, methods=["POST"], max_body_size=LARGEST_UPLOAD),
    Route("/crews/{crew}", crew_page),
    Route("/crews/{crew}/name", rename_from_page, methods=["POST"]),
    Route("/crews/{crew}/delete", delete_from_page, methods=["POST"]),
    Route("/t/{code}/crew", crew_of_table),
]
