"""A table's page as named regions. One is rendered again only when what it shows has changed."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from importlib import import_module
from typing import Any, Protocol, cast
from weakref import WeakKeyDictionary

from markupsafe import Markup
from msgspec import Struct

from lastroll.engine.forms import Form
from lastroll.engine.questions import Need
from lastroll.engine.state import GM
from lastroll.tables import moves
from lastroll.tables.play_tools import PAUSES
from lastroll.tables.prompts import Beside, InPlay, Prompt
from lastroll.tables.room import Key
from lastroll.tables.table import Table
from lastroll.tables.view import away, game_view, seats
from lastroll.web.rendering import macros

# A region's name, the macro that draws it, and that macro's arguments.
Region = tuple[str, Callable[..., str], tuple[Any, ...]]

# Options that belong in front of their player, and those that are one tap on the bottom bar.
_UP_FRONT = ("take-back", "resume", "rematch")
_IN_LOBBY = ("add-bot", "kick", "order", "gm", "share")
_ON_BAR = ("hold", "arm", "x-card", "undo")


class Shown(Struct, frozen=True):
    """All that is drawn of a prompt, so that one which has not changed is not drawn again."""

    id: str
    kind: str
    seat: int
    awaited: bool
    timer: float | None
    form: Form
    suggestion: Any
    whose: str  # on a screen that holds several seats


class Look(Protocol):
    """How one game is drawn: a module in `web.games`, beside `templates/games/<id>.html`."""

    def shared(self, view: Any) -> Iterable[Region]:
        """The regions that everyone sees, from the public view."""

    def private(self, table: Table, view: Any, seats: list[int]) -> Iterable[Region]:
        """`sheet` and `console`, from the view of whoever holds these seats."""

    def prompt(self, table: Table, prompt: Shown, whose: str) -> Markup | None:
        """The game's own drawing of a prompt, or None for the usual form."""


def look_of(table: Table) -> Look:
    return _look(table.game.id)


@cache
def _look(game: str) -> Look:
    return cast(Look, import_module(f"lastroll.web.games.{game.replace('-', '_')}"))


class Drawn:
    """The HTML last drawn for each region, and the arguments that it was drawn from."""

    def __init__(self) -> None:
        self.html: dict[str, str] = {}
        self._from: dict[str, tuple[Any, ...]] = {}

    def update(self, regions: Iterable[Region]) -> dict[str, str]:
        for name, macro, arguments in regions:
            if self._from.get(name) != (source := (macro, arguments)):
                self.html[name], self._from[name] = str(macro(*arguments)).strip(), source
        return self.html


_drawn: WeakKeyDictionary[Table, Drawn] = WeakKeyDictionary()


def shared_regions(table: Table) -> dict[str, str]:
    """Drawn once a change, for all of a table's screens."""
    html: dict[str, str] | None = table.memo.get("regions")
    if html is None:
        drawn = _drawn.get(table) or _drawn.setdefault(table, Drawn())
        html = table.memo["regions"] = drawn.update(_shared(table))
    return html


def _shared(table: Table) -> Iterator[Region]:
    draw, room, lobby = macros("regions.html"), table.room, table.phase == "lobby"
    everyone = seats(table) if lobby else ()
    person = lobby and not room.gm.bot
    yield "seats", draw.seats, (everyone, table.game.most_players, person, room.gm.name)
    gone = [] if lobby else [seat.name for seat in away(table)]
    yield "status", draw.status, (PAUSES.get(room.paused, ""), *_waiting_for(table), gone)
    yield "dice", draw.dice, (table.story.dice,)
    yield (
        "ending",
        draw.ending,
        (table.game.ending(table.state), tuple(table.story.best))
        if table.state.over
        else (None, ()),
    )
    yield from look_of(table).shared(game_view(table, gm=False))


def _waiting_for(table: Table) -> tuple[tuple[str, ...], float | None]:
    room = table.room
    late = [each for each in table.open if table.running and each.awaited(room)]
    names = {
        seat.name if seat.number != GM else f"the {seat.name}": None
        for each in late
        if (seat := room.seat(each.question.seat))
    }
    return tuple(names), min((timer for each in late if (timer := each.timer(room))), default=None)


def private_regions(table: Table, key: Key, menu_open: bool) -> Iterator[Region]:
    draw, room = macros("regions.html"), table.room
    if (name := ("screen", key.number, menu_open)) not in table.room_memo:
        tools = _placed(table, key, moves.of_the_room(table, key), menu_open)
        table.room_memo[name] = tools, list(_links(table, key))
    tools, links = table.room_memo[name]
    placed: dict[str, list[Shown]] = {"ask": [], "extras": [], "bar": [], "menu": []}
    for place, shown in _placed(table, key, moves.of_the_moment(table, key), menu_open) + tools:
        placed[place].append(shown)

    if table.phase == "lobby" and not placed["ask"]:
        unready = [seat.name for seat in seats(table) if not seat.ready]
        yield "ask", draw.before_start, (room.runs_table(key), bool(room.seats), unready)
    else:
        yield "ask", _forms, (table, *placed["ask"])
    yield "extras", _folds, (table, *placed["extras"])
    yield "bar", _bar, tuple(placed["bar"])
    if menu_open:
        yield "menu", _folds, (table, *placed["menu"])
    yield from links
    yield from look_of(table).private(table, game_view(table, room.is_gm(key)), key.seats)


def _placed(
    table: Table, key: Key, prompts: list[Prompt], menu_open: bool
) -> list[tuple[str, Shown]]:
    """Those of the prompts that are on the screen, each with its region."""
    placed = []
    for prompt in prompts:
        if prompt.awaited or prompt.kind in _UP_FRONT or _matters(table, prompt):
            place = "ask"
        elif prompt.kind in _ON_BAR:
            place = "bar"
        elif (isinstance(prompt, Beside) and (prompt.seat != GM or table.room.is_gm(key))) or (
            prompt.kind in _IN_LOBBY and table.phase == "lobby"
        ):
            place = "extras"
        elif menu_open and not isinstance(prompt, InPlay):
            place = "menu"
        else:  # A roll that is not theirs is reached by Meddle.
            continue
        placed.append((place, _shown(table, key, prompt)))
    return placed


def _bar(*shown: Shown) -> str:
    bar: dict[str, Shown] = {}
    for each in shown:
        bar.setdefault(each.kind, each)
    meddle = bar.pop("hold", None) or bar.get("arm")
    bar.pop("arm", None)
    slots = [("meddle", meddle), *bar.items()]
    buttons = [(slot, it.id, it.kind, it.form.choices[0]) for slot, it in slots if it]
    return str(macros("regions.html").bar(buttons))


def _links(table: Table, key: Key) -> Iterator[Region]:
    draw, room = macros("regions.html"), table.room
    over = table.phase == "over"
    won = over and any(seat in key.seats for seat in table.game.ending(table.state).winners)
    yield "links", draw.links, (table.code, over, won)
    yield "save", draw.save, (table.code, over or room.is_gm(key))
    free = len(room.seats) < table.game.most_players and not over
    seated = any(seat != GM for seat in key.seats)
    yield "sit", draw.sit, (table.code, "Play on this screen" * (free and not seated), ())
    yield "friend", draw.sit, (table.code, "Add a player on this screen" * free, tuple(key.knocks))


def _matters(table: Table, prompt: Prompt) -> bool:
    """An option that its player would be sorry to miss, such as a way back into the game."""
    return isinstance(prompt, Beside) and prompt.aside.need(table.state) is Need.MATTERS


def _forms(table: Table, *shown: Shown) -> str:
    return "".join([_form(table, each) for each in shown])


def _folds(table: Table, *shown: Shown) -> str:
    folds = [(f"{each.kind}.{each.seat}", each.form, _form(table, each)) for each in shown]
    return str(macros("regions.html").folded(folds))


def _form(table: Table, it: Shown) -> Markup:
    return look_of(table).prompt(table, it, it.whose) or macros("forms.html").form(it, it.whose)


def _shown(table: Table, key: Key, prompt: Prompt) -> Shown:
    seat = table.room.seat(prompt.seat) if len(key.seats) > 1 else None
    return Shown(
        *(prompt.id, prompt.kind, prompt.seat, prompt.awaited, prompt.timer),
        *(prompt.form, prompt.suggestion, seat.name if seat else ""),
    )
