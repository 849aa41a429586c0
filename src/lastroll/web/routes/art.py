"""Faces and backdrops, as pictures. They hold nothing of any table, so anybody may cache them."""

from functools import cache
from typing import get_args

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lastroll.engine.errors import NotFound
from lastroll.tables.faces import FACES
from lastroll.web.art import Art
from lastroll.web.art.portraits import Health, portrait
from lastroll.web.context import context
from lastroll.web.rendering import templates
from lastroll.web.screens import screens_of

KEEP_A_DAY = {"cache-control": "public, max-age=86400"}


def _art(request: Request) -> Art:
    if game := context(request).registry.games.get(request.path_params["game"]):
        return screens_of(game).art
    raise NotFound("There is no such game here.")


def _picture(svg: str) -> Response:
    return Response(svg, headers=KEEP_A_DAY, media_type="image/svg+xml")


async def face(request: Request) -> Response:
    art, asked = _art(request), request.path_params
    if asked["costume"] not in art.costumes:
        raise NotFound(f"This game’s costumes are: {', '.join(art.costumes)}.")
    if asked["health"] not in get_args(Health):
        raise NotFound(f"A face is one of: {', '.join(get_args(Health))}.")
    digits = asked["number"]
    if not (digits.isdecimal() and len(digits) < 10 and 1 <= int(digits) <= FACES):
        raise NotFound(f"Faces are numbered from 1 to {FACES}.")
    return _picture(portrait(int(digits), art.costumes[asked["costume"]], asked["health"]))


@cache
def drawn(game: str, name: str) -> str:
    return templates().get_template(f"{game}/backdrops/{name}.svg").render().strip()


async def backdrop(request: Request) -> Response:
    art, name = _art(request), request.path_params["name"]
    if name not in art.backdrops:
        raise NotFound(f"This game’s backdrops are: {', '.join(sorted(art.backdrops))}.")
    return _picture(drawn(art.game, name))


routes = [
    Route("/faces/{game}/{costume}/{number}/{health}.svg", face),
    Route("/backdrops/{game}/{name}.svg", backdrop),
]
