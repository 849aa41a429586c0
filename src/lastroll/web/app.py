"""The web application, put together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from lastroll.web import api, home, lab, paper, table_pages
from lastroll.web.guard import Guard
from lastroll.web.site import Site

FONTS = ("fontpkg_anton", "fontpkg_barlow_semi_condensed", "fontpkg_black_ops_one")


def make_app(site: Site) -> Starlette:
    site.hall.on_change = site.audience.tell
    site.hall.on_close = site.audience.dismiss

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        beats = asyncio.create_task(site.audience.keep_time())
        yield
        beats.cancel()
        site.hall.close()
        lab.close(app)

    fonts = StaticFiles(packages=[(package, "files") for package in FONTS])
    static = StaticFiles(packages=[("lastroll.web", "static")])
    gzip = [Middleware(GZipMiddleware, compresslevel=6)]
    pages = [
        *table_pages.routes,
        *paper.routes,
        *lab.routes,
        *home.routes,
        Mount("/static/fonts", fonts),
        Mount("/static", static),
    ]
    routes = [*api.routes, Mount("", routes=pages, middleware=gzip)]
    app = Starlette(routes=routes, lifespan=lifespan)
    app.middleware_stack = Guard(app.router, site.public_url)  # It answers for every failure.
    app.state.site = site
    return app
