"""Table tools about who sits where: admitting, bots, kicking, and who is the GM."""

from collections.abc import Iterator
from typing import Any

from lastroll.engine.forms import Choice, Form
from lastroll.engine.game import Game
from lastroll.engine.state import GM
from lastroll.tables.change import Change
from lastroll.tables.play_tools import button
from lastroll.tables.prompts import Tool
from lastroll.tables.room import Key, Room, Seat
from lastroll.tables.table import Table


def seat_tools(table: Table, key: Key) -> Iterator[Tool]:
    room = table.room
    if table.phase == "over":
        return
    for seat in room.seats:
        if seat.number in key.seats:
            yield _step_away(table, key, seat)
    if not room.runs_table(key):
        return
    for guest in room.keys.values():
        if guest.knocks:
            yield _admit(table, key, guest)
    yield _choose_gm(table, key)
    if room.has_space(table.game.most_players):
        yield _add_bot(table, key)
    others = [seat for seat in room.seats if seat.number not in key.seats]
    if people := [seat for seat in others if not seat.bot]:
        yield _to_bot(table, key, people)
    if others:
        yield _sit(table, key, others)
    if len(room.seats) > room.started:
        yield _kick(table, key)
    if len(room.seats) > 1 and not room.started:
        yield _reorder(table, key)
    if key.owner and (guests := [s for s in others if (k := _holder(room, s)) and not k.owner]):
        yield _share(table, key, guests)


def add_bot(room: Room, game: Game[Any]) -> Seat:
    taken = [seat.name for seat in room.seats]
    name = next((name for name in game.bot_names if name not in taken), game.bot_names[0])
    return room.add_seat(name, game.most_players, bot=True)


def _holder(room: Room, seat: Seat) -> Key | None:
    return next((key for key in room.keys.values() if seat.number in key.seats), None)


def _pick(title: str, text: str, seats: list[Seat]) -> Form:
    return Form(title, text, tuple(Choice(seat.name, {"seat": seat.number}) for seat in seats))


def _picked(change: Change, sent: dict[str, int]) -> Seat:
    seat = change.room.seat(sent["seat"])
    assert seat  # The answer was one of the form's own choices.
    return seat


def _step_away(table: Table, key: Key, seat: Seat) -> Tool:
    def form() -> Form:
        if seat.bot:
            return button(f"A bot is playing {seat.name}", "Take my seat back", emblem="play")
        return button(
            "Step away", f"Let a bot play {seat.name}", "You can take the seat back.", "bot"
        )

    def use(change: Change, _: Any) -> None:
        _picked(change, {"seat": seat.number}).bot = not seat.bot
        change.note(f"{seat.name} is back." if seat.bot else f"A bot is playing {seat.name}.")

    kind = "take-back" if seat.bot else "step-away"
    return Tool(table, key, f"{kind}.{seat.number}", form, use, seat=seat.number)


def _admit(table: Table, key: Key, guest: Key) -> Tool:
    """One knock serves a latecomer, the late GM, and a player whose phone has forgotten them."""
    room, name, gm = table.room, guest.knocks[0], table.game.gm_title

    def form() -> Form:
        back = [
            Choice(
                f"Give them {s.name}’s seat",
                {"as": s.number},
                minor=s.name.casefold() != name.casefold(),
            )
            for s in room.seats
        ]
        new = [Choice("Give them a new seat", {"as": "player"})] * room.has_space(
            table.game.most_players
        )
        # The first choice is the suggestion, and a name alone must never take somebody's seat.
        first, *others = (*new, Choice("Turn them away", {"as": "nobody"}))
        choices = (
            first,
            *(choice for choice in back if not choice.minor),
            *others,
            Choice(f"Make them the {gm}", {"as": GM}),
            *(choice for choice in back if choice.minor),
        )
        return Form(f"{name} wants to join", choices=choices)

    def use(change: Change, sent: dict[str, Any]) -> None:
        own = change.room.numbered(guest)
        own.knocks.pop(0)
        if sent["as"] == "nobody":
            change.room.forget_if_idle(own)
        elif sent["as"] == "player":
            seat = change.room.add_seat(name, table.game.most_players)
            change.room.hand(seat.number, own)
            change.note(f"{seat.name} joins.")
        else:
            seat = _picked(change, {"seat": sent["as"]})
            change.room.hand(seat.number, own)
            change.note(f"{name} takes over as {gm if seat.number == GM else seat.name}.")

    return Tool(table, key, f"admit.{guest.number}", form, use, awaited=True)


def _choose_gm(table: Table, key: Key) -> Tool:
    room, gm = table.room, table.game.gm_title

    def form() -> Form:
        choices = [Choice("Hand it to the software", {"gm": "auto"}, emblem="bot")] * (
            not room.gm.bot
        )
        choices += [Choice("I’ll take over", {"gm": "me"})] * (not room.is_gm(key))
        choices += [
            Choice(f"Hand it to {seat.name}", {"gm": seat.number}, minor=True)
            for seat in room.seats
            if (holder := _holder(room, seat)) and holder is not key and not room.is_gm(holder)
        ]
        return Form(
            f"Change the {gm}",
            f"A {gm} who has just arrived can also scan the code.",
            tuple(choices),
        )

    def use(change: Change, sent: dict[str, Any]) -> None:
        to, name = None, "The software"
        if sent["gm"] == "me":
            to, name = change.room.numbered(key), room.name_of(key)
        elif sent["gm"] != "auto":
            seat = _picked(change, {"seat": sent["gm"]})
            to, name = _holder(change.room, seat), seat.name
        change.room.hand(GM, to)
        change.note(f"{name} takes over as {gm}.")

    return Tool(table, key, "gm", form, use)


def _add_bot(table: Table, key: Key) -> Tool:
    def use(change: Change, _: Any) -> None:
        change.note(f"{add_bot(change.room, table.game).name}, a bot, joins.")

    return Tool(table, key, "add-bot", lambda: button("Add a bot", "Add a bot", emblem="bot"), use)


def _to_bot(table: Table, key: Key, seats: list[Seat]) -> Tool:
    def use(change: Change, sent: dict[str, int]) -> None:
        seat = _picked(change, sent)
        seat.bot = True
        change.note(f"A bot is playing {seat.name}.")

    return Tool(
        table,
        key,
        "to-bot",
        lambda: _pick("Hand a seat to a bot", "Its player can take it back.", seats),
        use,
    )


def _sit(table: Table, key: Key, seats: list[Seat]) -> Tool:
    def use(change: Change, sent: dict[str, int]) -> None:
        seat = _picked(change, sent)
        change.room.hand(seat.number, change.room.numbered(key))
        change.note(f"{seat.name} has moved to another screen.")

    text = "For a bot’s seat, or a friend whose phone has died."
    return Tool(table, key, "sit", lambda: _pick("Play a seat on this screen", text, seats), use)


def _kick(table: Table, key: Key) -> Tool:
    def use(change: Change, sent: dict[str, int]) -> None:
        seat = _picked(change, sent)
        holder = _holder(change.room, seat)
        first_owner = min(each.number for each in change.room.keys.values() if each.owner)
        if holder and holder.seats == [seat.number] and holder.number != first_owner:
            holder.owner = False  # Shared controls leave with the guest.
        change.room.hand(seat.number, None)
        change.room.seats.remove(seat)
        change.note(f"{seat.name} has left the table.")

    seats = table.room.seats[::-1]
    return Tool(
        table,
        key,
        "kick",
        lambda: _pick("Remove a player", "They leave the game for good.", seats),
        use,
    )


def _reorder(table: Table, key: Key) -> Tool:
    def use(change: Change, sent: dict[str, int]) -> None:
        seats = change.room.seats
        at = seats.index(_picked(change, sent))
        seats[at - 1], seats[at] = seats[at], seats[at - 1]

    seats = table.room.seats[1:]
    return Tool(
        table,
        key,
        "order",
        lambda: _pick("Seat order", "Move somebody one place earlier.", seats),
        use,
    )


def _share(table: Table, key: Key, seats: list[Seat]) -> Tool:
    def use(change: Change, sent: dict[str, int]) -> None:
        seat = _picked(change, sent)
        if holder := _holder(change.room, seat):
            holder.owner = True
        change.note(f"{seat.name} can now run the table too.")

    text = "Their phone can then start, pause, undo and admit, as this screen can."
    return Tool(table, key, "share", lambda: _pick("Share the controls", text, seats), use)
