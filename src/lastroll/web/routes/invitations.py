"""A table's invitation: its link and QR code, and withdrawing it."""

from io import BytesIO

import segno
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lastroll.engine.errors import Forbidden
from lastroll.tables import tokens
from lastroll.tables.change import changing
from lastroll.tables.table import Table
from lastroll.web.context import base_urls, context, is_invited, let_in, table_of
from lastroll.web.errors import json_response


def link_to(request: Request, table: Table, base: str = "") -> str:
    """The address to give a guest. It has the invitation only for somebody who may pass that on."""
    invites = context(request).is_public and is_invited(request, table)
    query = f"?invitation={table.invitation}" if invites else ""
    return f"{base or base_urls(request)[0]}/t/{table.code}{query}"


async def qr_code(request: Request) -> Response:
    wanted, picture = request.query_params.get("address", ""), BytesIO()
    link = link_to(request, await table_of(request), wanted if wanted in base_urls(request) else "")
    segno.make_qr(link, error="m").save(picture, "svg", border=3, light="#fff", omitsize=True)
    return Response(picture.getvalue(), media_type="image/svg+xml")


async def invitation(request: Request) -> Response:
    table, _ = await let_in(request)
    return json_response({"invitation": table.invitation, "link": link_to(request, table)})


async def withdraw(request: Request) -> Response:
    table, member = await let_in(request)
    if not member.owner:
        raise Forbidden("Only somebody with the table’s controls can withdraw its invitation.")
    context(request).rates.runners_options.spend((table.code, member.number))
    await context(request).registry.change(table, lambda: _renew(table))
    return await invitation(request)


def _renew(table: Table) -> None:
    """Replace the invitation. Watchers are let go, or they could simply read the new one."""
    with changing(table) as change:
        roster = change.roster
        roster.invitation = tokens.new_invitation()
        for each in list(roster.members.values()):
            each.watches = False
            roster.forget_if_idle(each)


routes = [
    Route("/t/{code}/qr.svg", qr_code),
    Route("/api/tables/{code}/invitation", invitation),
    Route("/api/tables/{code}/invitation", withdraw, methods=["DELETE"]),
]
