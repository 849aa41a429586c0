"""A table's live pages: the screen of a player or a GM, and the big screen, or stage."""

from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute

from lastroll.tables import tokens
from lastroll.tables.roster import WATCHER, Member
from lastroll.tables.table import Table
from lastroll.web.context import (
    INVITATION_COOKIE,
    PASS_COOKIE,
    base_urls,
    context,
    has_pass,
    is_invitation,
    is_remote,
    keep_for_pages,
    member_at,
    table_of,
    token_of,
    watched_table,
)
from lastroll.web.live.page import Page, PageSocket, link_stamp
from lastroll.web.rendering import go_to, macros, page
from lastroll.web.routes.api import delete_table
from lastroll.web.routes.invitations import link_to
from lastroll.web.routes.joining import join_page
from lastroll.web.screens import screens_of


async def seat(request: Request) -> Response:
    """A member's screen, or else the page for joining.

    It must change nothing, as chat apps fetch a link in order to preview it.
    """
    table = await table_of(request)
    if table.roster.rematch:
        response = go_to(request, f"t/{table.roster.rematch}")
    elif member := member_at(table, token_of(request)):
        response = _screen(request, table, member, "")
    else:
        response = join_page(request, table)
    if is_invitation(table, request.query_params.get("invitation")):
        keep_for_pages(request, response, INVITATION_COOKIE, table.invitation)
    return response


async def stage(request: Request) -> Response:
    """Always the public view, even in the GM's own browser.

    A screen keeps a pass, so that it stays through a reload or a rematch once the table is locked.
    """
    table = await table_of(request)
    if not has_pass(request, table):
        await watched_table(request)
    if table.roster.rematch:
        following = await context(request).registry.find(table.roster.rematch)
        needs_pass = following.roster.settings.locked or context(request).is_public
        pass_on = f"?pass={tokens.watcher_token(following.watching_key)}"
        query = pass_on if needs_pass and _takes_watchers(following, table) else ""
        return go_to(request, f"t/{following.code}/stage{query}")
    watcher = tokens.watcher_token(table.watching_key)
    response = _screen(request, table, WATCHER, watcher)
    keep_for_pages(request, response, PASS_COOKIE, watcher)
    return response


def _takes_watchers(following: Table, earlier: Table) -> bool:
    """Whether the big screens of a table may follow it to its rematch.

    Not if the rematch's invitation has been withdrawn, nor if the rematch was deleted and a
    stranger's table now has its code.
    """
    if following.roster.invitation:
        return following.roster.invitation == earlier.invitation
    return following.roster.founders == earlier.roster.founders  # Older rematches have none.


def _screen(request: Request, table: Table, member: Member, watcher: str) -> Response:
    first = Page(table).update(member)
    drawn, draw = first["regions"], macros("regions.html")
    here, visitor = context(request), member_at(table, token_of(request)) or member
    addresses = base_urls(request)
    # While the link is the tunnel's, those in the room still have the next address, on the LAN.
    is_tunnelled = here.tunnel and addresses[0] == here.tunnel.url
    return page(
        request,
        "table.html",
        table=table,
        phase=first["phase"],
        board=screens_of(table.game).draw.board,
        region=lambda name, fit=False: draw.region(name, Markup(drawn.get(name, "")), fit),
        story=Markup(first.get("story", "")),
        watcher=watcher,
        runs=table.roster.runs_table(visitor),
        owns=visitor.owner,
        addresses=addresses,
        at_home=addresses[1] if is_tunnelled and addresses[1:] else "",
        public=here.is_public,
        remote=is_remote(request),
        link=link_to(request, table),
        link_stamp=link_stamp(here, table),
        no_tunnel=here.tunnel and not here.tunnel.url,
    )


async def delete(request: Request) -> Response:
    await delete_table(request)
    return go_to(request, "")


routes = [
    Route("/t/{code}", seat),
    WebSocketRoute("/t/{code}/screen", PageSocket.serve),
    Route("/t/{code}/stage", stage),
    Route("/t/{code}/delete", delete, methods=["POST"]),
]
