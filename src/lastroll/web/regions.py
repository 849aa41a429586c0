"""A table's page as named regions. One is rendered again only when what it shows has changed."""

from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from typing import Any, Protocol, cast
from weakref import WeakKeyDictionary

from markupsafe import Markup

from lastroll.engine.forms import Form
from lastroll.engine.questions import Need
from lastroll.engine.state import GM
from lastroll.tables import moves
from lastroll.tables.play_tools import PAUSES
from lastroll.tables.prompts import Beside, InPlay, Prompt
from lastroll.tables.room import Key
from lastroll.tables.table import Table
from lastroll.tables.view import game_view, seats
from lastroll.web.rendering import macros

# A region's name, the macro that draws it, and that macro's arguments.
Region = tuple[str, Callable[..., str], tuple[Any, ...]]

# Options that belong in front of their player, and those that are one tap on the bottom bar.
_UP_FRONT = ("take-back", "resume", "rematch")
_IN_LOBBY = ("add-bot", "kick", "order", "gm", "share")
_ON_BAR = ("hold", "arm", "x-card", "undo")


class Look(Protocol):
    """How one game is drawn: a module in `web.games`, beside `templates/games/<id>.html`."""

    def shared(self, view: Any) -> Iterable[Region]:
        """The regions that everyone sees, from the public view."""

    def private(self, table: Table, view: Any, seats: list[int]) -> Iterable[Region]:
        """`sheet` and `console`, from the view of whoever holds these seats."""

    def prompt(self, table: Table, prompt: Prompt, whose: str) -> Markup | None:
        """The game's own drawing of a prompt, or None for the usual form."""


def look_of(table: Table) -> Look:
    return cast(Look, import_module(f"lastroll.web.games.{table.game.id.replace('-', '_')}"))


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
    draw, room, everyone = macros("regions.html"), table.room, seats(table)
    lobby = table.phase == "lobby"
    yield (
        "seats",
        draw.seats,
        (
            everyone if lobby else (),
            table.game.most_players,
            lobby and not room.gm.bot,
            room.gm.name,
        ),
    )
    yield (
        "status",
        draw.status,
        (
            PAUSES.get(room.paused, ""),
            *_waiting_for(table),
            tuple([s.name for s in everyone if s.away and not lobby]),
        ),
    )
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
    asked, extras, menu = [], [], []
    bar: dict[str, Prompt] = {}
    for prompt in moves.offered(table, key):
        if prompt.awaited or prompt.kind in _UP_FRONT or _matters(table, prompt):
            asked.append(prompt)
        elif prompt.kind in _ON_BAR:
            bar.setdefault(prompt.kind, prompt)
        elif (isinstance(prompt, Beside) and (prompt.seat != GM or room.is_gm(key))) or (
            table.phase == "lobby" and prompt.kind in _IN_LOBBY
        ):
            extras.append(prompt)
        elif not isinstance(prompt, InPlay):  # A roll that is not theirs is reached by Meddle.
            menu.append(prompt)

    if table.phase == "lobby" and not asked:
        unready = [seat.name for seat in seats(table) if not seat.ready]
        yield "ask", draw.before_start, (room.runs_table(key), bool(room.seats), unready)
    else:
        yield "ask", _joined, tuple([_form(table, key, prompt) for prompt in asked])
    yield "extras", draw.folded, (_folds(table, key, extras),)
    meddle = bar.pop("hold", None) or bar.get("arm")
    bar.pop("arm", None)
    buttons = [("meddle", meddle)] * bool(meddle) + list(bar.items())
    yield (
        "bar",
        draw.bar,
        (tuple([(slot, p.id, p.kind, p.form.choices[0]) for slot, p in buttons if p]),),
    )
    if menu_open:
        yield "menu", draw.folded, (_folds(table, key, menu),)

    over = table.phase == "over"
    won = over and any(seat in key.seats for seat in table.game.ending(table.state).winners)
    yield "links", draw.links, (table.code, over, won)
    yield "save", draw.save, (table.code, over or room.is_gm(key))
    free = len(room.seats) < table.game.most_players and not over
    seated = any(seat != GM for seat in key.seats)
    yield "sit", draw.sit, (table.code, "Play on this screen" * (free and not seated), ())
    yield "friend", draw.sit, (table.code, "Add a player on this screen" * free, tuple(key.knocks))
    yield from look_of(table).private(table, game_view(table, room.is_gm(key)), key.seats)


def _matters(table: Table, prompt: Prompt) -> bool:
    """An option that its player would be sorry to miss, such as a way back into the game."""
    return isinstance(prompt, Beside) and prompt.aside.need(table.state) is Need.MATTERS


def _folds(table: Table, key: Key, prompts: list[Prompt]) -> tuple[tuple[str, Form, str], ...]:
    return tuple([(f"{p.kind}.{p.seat}", p.form, _form(table, key, p)) for p in prompts])


def _joined(*forms: str) -> str:
    return "".join(forms)


def _form(table: Table, key: Key, prompt: Prompt) -> Markup:
    seat = table.room.seat(prompt.seat) if len(key.seats) > 1 else None
    whose = seat.name if seat else ""
    return look_of(table).prompt(table, prompt, whose) or macros("forms.html").form(prompt, whose)
