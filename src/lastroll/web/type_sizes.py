"""Fitting the home edition to its paper: type shrinks as a pack adds words."""

from collections.abc import Iterable, Iterator, Sequence

from lastroll.engine.display.edition import Grid, Rule, Section, Sheet

MOST_BOXES = 30  # that are drawn for one track

# The room that each part has, in characters at 10 points.
FRONT_ROOM = 5600
BACK_ROOM = 5400
SHEET_ROOM = 900
CARD_ROOM = 560


def in_pages(
    sheets: Sequence[Sheet], blank: Sheet, a_page: int, room: int
) -> Iterator[tuple[list[Sheet], str]]:
    """Each page's sheets, with one type size so that they look like a set. Blanks fill the last."""
    for first in range(0, len(sheets) or 1, a_page):
        some = [*sheets[first : first + a_page], *[blank] * a_page][:a_page]
        yield some, _type_size(max(map(_sheet_length, some)), room)


def _type_size(characters: int, room: int) -> str:
    """The CSS class of the largest type that fits, which is named in half points."""
    # Smaller type shortens prose by its square, but rows of a chart only in proportion.
    return f"type-{max(10, min(22, int(20 * (room / max(1, characters)) ** 0.62)))}"


def side_size(sections: Iterable[Section], room: int, heading: str = "") -> str:
    """The class of the type for one side of the rules sheet."""
    parts = [part for section in sections for part in (section, *section.parts)]
    return _type_size(len(heading) + sum(map(_length, parts)), room)


def _length(part: Section | Rule | Grid) -> int:
    """The characters that a part displaces, with its margins and its short last lines."""
    if isinstance(part, Section):
        return 150 + 4 * len(part.title)
    if isinstance(part, Rule):
        return 55 + len(part.lead + part.text + part.ruling) + (20 if part.house else 0)
    line = 130 if is_wide(part) else 60
    words = (len(row.name + row.text) + (32 if row.house else 0) for row in part.rows)
    return line + sum(line + length for length in words)


def is_wide(part: Rule | Grid) -> bool:
    return isinstance(part, Grid) and part.wide


def _sheet_length(sheet: Sheet) -> int:
    words = 3 * len(sheet.name) + len(sheet.tagline) + sum(len(e.text) + 30 for e in sheet.entries)
    return (
        words
        + (50 if sheet.stats else 0)
        + sum(30 + 2 * min(t.boxes, MOST_BOXES) for t in sheet.tracks)
    )
