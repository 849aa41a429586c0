"""The web application, put together."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from lastroll.tables.table import Table
from lastroll.web.context import Context, address
from lastroll.web.limits import LARGEST_BODY
from lastroll.web.middleware import EveryRequest
from lastroll.web.rendering import templates
from lastroll.web.routes import (
    api,
    art,
    crews,
    home,
    invitations,
    joining,
    lab,
    new_table,
    paper,
    poster,
    recaps,
    speech,
    table_pages,
)
from lastroll.web.screens import likeness, screens_of
from lastroll.web.sharing.visitors import RemoteVisitors

COMPANY = 4  # tables. With fewer, a first page is better soon than considerate.
FONTS = ("fontpkg_anton", "fontpkg_barlow_semi_condensed", "fontpkg_black_ops_one")
WEB_TYPES = {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".ttf": "font/ttf",
    ".woff2": "font/woff2",
}


def make_app(context: Context) -> Starlette:
    _use_own_file_types()

    def changed(table: Table) -> None:
        context.connections.tell(table)
        context.speech.notice(table)

    context.registry.on_change = changed
    context.registry.on_close = context.connections.dismiss

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        context.registry.start()
        heartbeats = asyncio.create_task(context.connections.keep_time())
        yield
        heartbeats.cancel()
        if context.tunnel:
            context.tunnel.close()
        await context.registry.close()
        context.laboratory.close()
        context.speech.studio.close()

    games = {id: screens_of(game) for id, game in context.registry.games.items()}
    context.registry.crews.likeness = likeness
    templates().globals["screens"] = games
    fonts = StaticFiles(packages=[(package, "files") for package in FONTS])
    static = StaticFiles(packages=[("lastroll.web", "static")])
    gzip = [Middleware(GZipMiddleware, compresslevel=6)]
    pages = [
        *table_pages.routes,
        *joining.routes,
        *recaps.routes,
        *invitations.routes,
        *paper.routes,
        *art.routes,
        *poster.routes,
        *crews.routes,
        *lab.routes,
        *home.routes,
        *new_table.routes,
        Mount("/static/fonts", fonts),
        *(route for screens in games.values() for route in screens.routes),
        *(
            Mount(f"/static/games/{id}", StaticFiles(directory=folder))
            for id, screens in games.items()
            if (folder := screens.folder / "static").is_dir()
        ),
        Mount("/static", static),
    ]
    app = Starlette(
        routes=[*api.routes, *speech.routes, Mount("", routes=pages, middleware=gzip)],
        middleware=[
            *([Middleware(RemoteVisitors, context.tunnel)] if context.tunnel else []),
            Middleware(EveryRequest, context.public_url),
            Middleware(_in_turn, context),
            Middleware(RequestBodyLimitMiddleware, LARGEST_BODY),
        ],
        exception_handlers={HTTPException: _pass_on},
        lifespan=lifespan,
    )
    app.state.context = context
    return app


def _in_turn(app: ASGIApp, context: Context) -> ASGIApp:
    """A flood of requests waits behind itself. Those for a table do so in `table_of`."""

    @cache
    def warm_up() -> asyncio.Task[None]:
        return asyncio.create_task(asyncio.to_thread(_load_pages, context))

    async def take_turn(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and not scope["path"].startswith(("/t/", "/api/tables/")):
            kind = scope["path"][1:].partition("/")[0]
            await context.shares.take((address(HTTPConnection(scope)), kind))
        is_page = not scope.get("path", "/api/").startswith(("/api/", "/healthz"))
        if is_page and len(context.registry.tables) >= COMPANY:
            await asyncio.shield(warm_up())
        await app(scope, receive, send)

    return take_turn


def _load_pages(context: Context) -> None:
    """A first page would otherwise compile its templates and read its packs while tables wait."""
    for name in templates().list_templates(["html"]):
        templates().get_template(name)
    for game in context.registry.games.values():
        for name in game.pack_names():
            game.rules(name)


def _use_own_file_types() -> None:
    """Python's and ours, over those of the system. Windows often calls a script plain text."""
    _, built_in = mimetypes.MimeTypes().types_map
    for suffix, media_type in (built_in | WEB_TYPES).items():
        mimetypes.add_type(media_type, suffix)


async def _pass_on(_request: Request, refusal: Exception) -> Response:
    """`EveryRequest` words these as it does all other refusals."""
    raise refusal
