"""Joining a table from a browser, and taking the controls of one whose owner has gone."""

from starlette.datastructures import FormData
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from lastroll.engine.errors import Forbidden, Invalid, Refused, Stale
from lastroll.engine.text import tidy
from lastroll.tables import tokens
from lastroll.tables.change import changing
from lastroll.tables.roster import Member
from lastroll.tables.table import Table
from lastroll.web.context import (
    COOKIE,
    address,
    base_urls,
    context,
    is_invited,
    is_local,
    member_at,
    remember,
    seat_guest,
    table_of,
    token_of,
)
from lastroll.web.errors import status_of
from lastroll.web.one_tap import token_for
from lastroll.web.rendering import go_to, page


def join_page(
    request: Request, table: Table, name: str = "", refusal: Refused | None = None, taken: str = ""
) -> Response:
    """`taken` is the name of a held seat that they typed, so the page asks if it is theirs."""
    status = status_of(refusal) if refusal else 409 if taken else 200
    roster, invited = table.roster, is_invited(request, table)
    vacant = [seat.name for seat in roster.seats if not (seat.bot or roster.holder(seat))]
    values = {
        "invited": invited,
        "withdrawn": not invited and "invitation" in request.query_params,
        "base": base_urls(request)[0],
        "for_a_friend": _has_a_place(member_at(table, token_of(request))),
        "vacant": vacant if invited else [],
        "name": name,
        "problem": refusal,
        "taken": taken,
        "rescue": _may_rescue(request, table),
    }
    return page(request, "join.html", status, table=table, **values)


async def join(request: Request) -> Response:
    sent = await request.form(max_files=0)
    table = await table_of(request)
    return await context(request).registry.change(table, lambda: _join(request, table, sent))


def _join(request: Request, table: Table, sent: FormData) -> Response:
    token, name = token_for(request, sent), str(sent.get("name", ""))
    arriving = "once" in sent  # from the join page, and not a friend on a screen that is seated
    if arriving and request.cookies.get(COOKIE) != token:
        return _try_cookie(request, table, token, name)
    if arriving and (table.roster.rematch or _has_a_place(member_at(table, token))):
        return go_to(request, f"t/{table.code}")
    same, invited = table.roster.seat_called(tidy(name)), is_invited(request, table)
    is_open = invited and table.roster.is_open
    if arriving and is_open and same and table.roster.holder(same) and "as_before" not in sent:
        return join_page(request, table, name, taken=same.name)
    try:
        seat_guest(request, table, token, name, "as_before" in sent)
    except (Invalid, Stale) as refusal:
        return join_page(request, table, name, refusal)
    return remember(request, go_to(request, f"t/{table.code}"), token)


def _has_a_place(member: Member | None) -> bool:
    return member is not None and bool(member.seats or member.join_requests)


def _try_cookie(request: Request, table: Table, token: str, name: str) -> Response:
    """Set the cookie and have the form sent again, to learn whether the browser keeps cookies.

    One that does not would be given a seat that it could never get back to.
    """
    if "again" in request.query_params:
        needed = Invalid(
            "This browser is refusing cookies. Allow them, so that it can keep a seat."
        )
        return join_page(request, table, name, needed)
    return remember(request, RedirectResponse("seats?again", 307), token)


def _may_rescue(request: Request, table: Table) -> bool:
    """Whether the table is stranded, and this browser is on the machine that serves it."""
    relayed = context(request).public_url or {"forwarded", "x-forwarded-for"} & {*request.headers}
    on_loopback = address(request) in ("127.0.0.1", "::/64")
    return on_loopback and is_local(request) and not relayed and table.is_stranded()


async def take_charge(request: Request) -> Response:
    sent = await request.form(max_files=0)
    table, token = await table_of(request), token_for(request, sent)
    await context(request).registry.change(table, lambda: _take_charge(request, table, token))
    return remember(request, go_to(request, f"t/{table.code}"), token)


def _take_charge(request: Request, table: Table, token: str) -> None:
    if (member := member_at(table, token)) and member.lent:  # as after a first tap
        return
    if not _may_rescue(request, table):
        raise Forbidden(
            "Only the computer that serves a table can do that, once its owner has gone."
        )
    with changing(table) as change:
        change.roster.lend_controls(change.roster.member_for(tokens.digest(token)))
        change.note("The computer that serves the game has taken the table’s controls.")


routes = [
    Route("/t/{code}/seats", join, methods=["POST"]),
    Route("/t/{code}/controls", take_charge, methods=["POST"]),
]
