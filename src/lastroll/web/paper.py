"""The home edition as pages: the rules, sheets and cards, to read on a phone or to print."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from lastroll.engine.edition import Grid, Rule, Section, Sheet
from lastroll.engine.game import Game
from lastroll.engine.packs import Rulebook

PAGES = ("rules", "sheets", "cards")
SHEETS_A_PAGE = 2
CARDS_A_PAGE = 6
MOST_BOXES = 30

# Type shrinks as a pack adds words, so that each part keeps to its share of the paper. Each of
# these is the room that a part has, in characters at 10 points.
FRONT_ROOM = 5600
BACK_ROOM = 5400
SHEET_ROOM = 900
CARD_ROOM = 560


def render(
    game: Game[Any], rules: Rulebook, page: str, root: str, view: Any = None, table: str = ""
) -> str:
    """One of `PAGES`. `root` leads from it to the top of the site, and `table` back to play.

    Sheets are filled from `view`, which must be the public one.
    """
    edition = game.edition(rules)
    filled = game.sheets(view) if view else []
    return (
        _templates()
        .get_template(f"paper/{page}.html")
        .render(
            game=game,
            pack=rules.pack,
            edition=edition,
            page=page,
            root=root,
            table=table,
            sheets=_in_pages(filled, edition.blank_sheet, SHEETS_A_PAGE),
            cards=_in_pages(edition.cards, edition.blank_card, CARDS_A_PAGE),
        )
    )


def _in_pages(sheets: Sequence[Sheet], blank: Sheet, a_page: int) -> list[list[Sheet]]:
    """Blanks fill the last page."""
    return [
        [*sheets[first : first + a_page], *[blank] * a_page][:a_page]
        for first in range(0, len(sheets) or 1, a_page)
    ]


def _type_size(characters: int, room: int) -> str:
    """The class of the largest type that fits, in half points."""
    # Smaller type shortens prose by its square, but rows of a chart only in proportion.
    return f"type-{max(10, min(22, int(20 * (room / characters) ** 0.62)))}"


def _side_size(sections: Iterable[Section], room: int, heading: str = "") -> str:
    parts = [part for section in sections for part in (section, *section.parts)]
    return _type_size(len(heading) + sum(map(_length, parts)), room)


def _length(part: Section | Rule | Grid) -> int:
    """The characters that a part displaces, with its margins and its short last lines."""
    if isinstance(part, Section):
        return 150 + 4 * len(part.title)
    if isinstance(part, Rule):
        return 55 + len(part.lead + part.text + part.ruling) + 14 * part.house
    line = 130 if _is_wide(part) else 60
    words = (len(row.name + row.text) + 14 * row.house for row in part.rows)
    return line + sum(line + length for length in words)


def _is_wide(part: Rule | Grid) -> bool:
    return isinstance(part, Grid) and bool(part.numbers)


def _sheets_size(sheets: Iterable[Sheet], room: int) -> str:
    """One size for a whole page of them, so that they look like a set."""
    return _type_size(max(map(_sheet_length, sheets)), room)


def _sheet_length(sheet: Sheet) -> int:
    words = 3 * len(sheet.name) + len(sheet.tagline) + sum(len(e.text) + 30 for e in sheet.entries)
    return (
        words
        + 50 * bool(sheet.stats)
        + sum(30 + 2 * min(t.boxes, MOST_BOXES) for t in sheet.tracks)
    )


@cache
def _drawn() -> frozenset[str]:
    emblems = (Path(__file__).with_name("static") / "emblems.svg").read_text(encoding="utf-8")
    return frozenset(re.findall(r'<symbol id="([^"]+)"', emblems))


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("lastroll.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.tests.update(
        rule=lambda part: isinstance(part, Rule), wide=_is_wide, drawn=_drawn().__contains__
    )
    templates.filters.update(side_size=_side_size, sheets_size=_sheets_size)
    templates.globals.update(
        FRONT_ROOM=FRONT_ROOM,
        BACK_ROOM=BACK_ROOM,
        SHEET_ROOM=SHEET_ROOM,
        CARD_ROOM=CARD_ROOM,
        MOST_BOXES=MOST_BOXES,
    )
    return templates
