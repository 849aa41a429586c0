"""The poster of a finished game. The page has its words, and `poster.js` paints them."""

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lastroll.engine.display.story import Award, Ending
from lastroll.engine.errors import Stale
from lastroll.engine.state import Quote
from lastroll.tables.history.best_lines import best_lines
from lastroll.tables.table import Table
from lastroll.web.art import Extra
from lastroll.web.context import context, watched_table
from lastroll.web.downloads import reader
from lastroll.web.rendering import page
from lastroll.web.screens import screens_of

MOST_EXTRAS = 24  # A phone cannot paint a picture of any height.


class Star(Struct, frozen=True):
    """A player, as their character ended up."""

    name: str
    player: str  # if that is another name
    face: str
    fate: str
    awards: list[Award]
    line: str  # the best that they typed


class Poster(Struct, frozen=True):
    game: str
    title: str
    text: str
    backdrop: str
    stars: list[Star]
    extras: list[Extra]
    credit: str
    played: int  # in seconds since 1970


def poster(table: Table, ending: Ending, lines: list[Quote]) -> Poster:
    game, art = table.game, screens_of(table.game).art
    names, said = table.views.names, {quote.seat: quote.words for quote in lines}
    stars = [
        Star(
            name := names.get(seat.number, seat.name),
            "" if seat.name == name or seat.bot else seat.name,
            art.face(table, seat.number),
            ending.of(seat.number, name),
            [award for award in ending.awards if award.seat == seat.number],
            said.get(seat.number, ""),
        )
        for seat in table.roster.seats
        if seat.number in ending.whose or not ending.whose
    ]
    return Poster(
        game.title,
        ending.title,
        ending.text,
        art.backdrop(table),
        stars,
        art.extras(table)[:MOST_EXTRAS],
        f"A game by {game.author}",
        int(table.header.created),
    )


async def poster_page(request: Request) -> Response:
    table = await watched_table(request)
    quotes = list(table.state.quotes)
    if table.phase == "over":
        lines = await context(request).slow_work.do(
            reader(request, table), table.size, lambda: best_lines(quotes, table.journal.entries())
        )
        if ending := table.views.ending:  # An undo may have come meanwhile.
            return page(request, "poster.html", table=table, poster=poster(table, ending, lines))
    raise Stale("The poster is made when the game is over.")


routes = [Route("/t/{code}/poster", poster_page)]
