"""The home edition as pages: the rules, sheets and cards, to read on a phone or to print."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from lastroll.engine.display.edition import Sheet
from lastroll.engine.errors import Invalid, NotFound
from lastroll.engine.game import Game
from lastroll.engine.installed import game_called
from lastroll.engine.packs.rulebook import Rulebook
from lastroll.engine.state import Pace
from lastroll.web.context import context, watched_table
from lastroll.web.rendering import templates, way_home
from lastroll.web.screens import screens_of
from lastroll.web.type_sizes import (
    BACK_ROOM,
    CARD_ROOM,
    FRONT_ROOM,
    MOST_BOXES,
    SHEET_ROOM,
    in_pages,
    is_wide,
    side_size,
)

PAGES = ("rules", "sheets", "cards")
SHEETS_A_PAGE = 2
CARDS_A_PAGE = 6
USUAL_PACE = Pace()


def render(
    game: Game[Any],
    rules: Rulebook,
    page: str,
    home: str,
    filled: Sequence[Sheet] = (),
    code: str = "",
    pace: Pace = USUAL_PACE,
) -> str:
    """One of `PAGES`. `home` leads to the top of the site, and `code` names a table, if any."""
    edition = game.edition(rules, pace)
    heading = edition.opening + (
        rules.pack.name + rules.pack.summary if rules.pack.house_rules else ""
    )
    template = templates().get_template(f"paper/{page}.html")
    return template.render(
        game=game,
        styles=screens_of(game).static("paper.css"),
        pack=rules.pack,
        in_brief=rules.in_brief or game.in_brief,
        edition=edition,
        page=page,
        home=home,
        code=code,
        front_size=side_size(edition.front, FRONT_ROOM, heading),
        back_size=side_size(edition.back, BACK_ROOM),
        sheets=in_pages(filled, edition.blank_sheet, SHEETS_A_PAGE, SHEET_ROOM),
        cards=in_pages(edition.cards, edition.blank_card, CARDS_A_PAGE, CARD_ROOM),
        is_wide=lambda section: any(map(is_wide, section.parts)),
        most_boxes=MOST_BOXES,
    )


async def for_pack(page: str, request: Request) -> Response:
    try:
        game = game_called(request.path_params["game"])
        rules = context(request).catalogue.rules(game, request.path_params["rules"])
    except Invalid as problem:
        raise NotFound(str(problem)) from None
    return HTMLResponse(render(game, rules, page, way_home(request)))


async def for_table(page: str, request: Request) -> Response:
    table, home = await watched_table(request), way_home(request)
    filled = table.views.sheets
    html = render(table.game, table.rules, page, home, filled, table.code, table.state.pace)
    return HTMLResponse(html)


routes = [
    *(Route(f"/paper/{{game}}/{{rules}}/{page}", partial(for_pack, page)) for page in PAGES),
    *(Route(f"/t/{{code}}/{page}", partial(for_table, page)) for page in PAGES),
]
