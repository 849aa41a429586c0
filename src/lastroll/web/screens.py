"""How a game is drawn in a browser, and the drawing that it gets if it has none of its own."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any, ClassVar

from markupsafe import Markup
from starlette.routing import BaseRoute

from lastroll.engine.display.chronicle import Character
from lastroll.engine.display.moments import Moment
from lastroll.engine.game import Game
from lastroll.engine.installed import optional_part
from lastroll.tables.table import Table, Views
from lastroll.web.art import Art
from lastroll.web.figures import Figure, Option
from lastroll.web.lab_page import LabPage
from lastroll.web.regions import Region, Shown
from lastroll.web.rendering import add_emblems, add_templates, macros


class Screens:
    """A show of the characters' faces and first tracks, and a lab page that compares the bots.

    A game's subclass names its own `folder`, which may have `board.html` and `lab.html` in
    `templates/`. In `static/` it may have `theme.css` for all of the game's pages, `table.css` and
    `layout.css` for a table, `lab.css`, `paper.css`, `emblems.svg` and `score.json`.
    Its `artist` finds its costumes and backdrops.
    """

    folder: ClassVar[Path] = Path(__file__).with_name("plain")
    poster: ClassVar[tuple[str, ...]] = ("d4", "d8", "dice", "d10", "d6")  # emblems
    stand_in: ClassVar[str] = "dice"  # the emblem on a card whose own has not been drawn
    routes: ClassVar[Sequence[BaseRoute]] = ()
    artist: ClassVar[type[Art]] = Art

    def __init__(self, game: Game[Any]) -> None:
        self.game = game
        self.art = self.artist(game.id, (self.folder, Screens.folder))
        add_templates(game.id, self.folder / "templates", Screens.folder / "templates")
        for address in self.static("emblems.svg"):
            add_emblems(self.folder / "static/emblems.svg", address)

    @cached_property
    def draw(self) -> Any:
        """The macros of `board.html`. Its `board(region)` lays out what `shared` gives."""
        return macros(f"{self.game.id}/board.html")

    def cast(self, table: Table, views: Views) -> Sequence[Figure]:
        """The players' characters, in turn order."""
        up = [each.question.seat for each in table.awaited]
        return [
            Figure(
                sheet.seat,
                sheet.name,
                self.art.face(table, sheet.seat, views),
                health=next(((t.boxes - t.crossed, t.boxes) for t in sheet.tracks), None),
                up=sheet.seat in up and views is table.views,
            )
            for sheet in views.sheets
        ]

    def in_shot(
        self, table: Table, views: Views, cast: Sequence[Figure], moment: Moment
    ) -> Sequence[Figure]:
        """Whom a moment's picture shows, from left to right."""
        return [one for one in cast if one.id in moment.who]

    def options(self, table: Table, views: Views) -> Sequence[Option]:
        """What is being voted on, in a vote of the game's own and not a round of talk."""
        return ()

    def music(self, views: Views) -> tuple[str, float]:
        """The mood of play, which is "play" or "break", and its tension from 0 to 1."""
        return "play", 0

    def shared(self, table: Table, views: Views) -> Iterable[Region]:
        """`top`, and the regions of the game's own `board`."""
        return ()

    def private(self, table: Table, views: Views, seats: list[int]) -> Iterable[Region]:
        """`sheet` and `console`, for whoever holds these seats."""
        return [("sheet", self.draw.sheets, ([one for one in views.sheets if one.seat in seats],))]

    def prompt(self, table: Table, prompt: Shown) -> Markup | None:
        """The game's own drawing of a prompt, or None for the usual form."""
        return None

    async def lab(self, page: LabPage) -> dict[str, Any]:
        """What `lab.html` is drawn from. Its `tallies` have the games played so far."""
        return await page.each_bot()

    def static(self, *names: str) -> list[str]:
        """The addresses of those of these files that the game has."""
        found = (name for name in names if (self.folder / "static" / name).is_file())
        return [f"static/games/{self.game.id}/{name}" for name in found]


@cache
def screens_of(game: Game[Any]) -> Screens:
    return optional_part(game.screens, Screens)(game)


def likeness(table: Table, character: Character) -> tuple[str, int]:
    """A character's costume and face, for their crew to keep."""
    art = screens_of(table.game).art
    return art.costume(table), art.likeness(table, character.seat, character.name)
