"""Table tools about who sits where: admitting, bots, removing, and who is the GM."""

from functools import cached_property
from typing import Any, ClassVar

from lastroll.engine.display.forms import Choice, Form
from lastroll.engine.state import GM
from lastroll.engine.text import name_key
from lastroll.tables import names
from lastroll.tables.change import Change
from lastroll.tables.prompts.tool import SeatTool, Tool, button
from lastroll.tables.roster import MOST_LET_WATCH, Member, Seat
from lastroll.tables.table import Table


class StepAway(SeatTool):
    kind = "step-away"

    @cached_property
    def form(self) -> Form:
        label = f"Let a bot play {self.name(self.seat)}"
        return button("Step away", label, "You can take the seat back.", "bot")

    def use(self, change: Change, _: Any) -> None:
        change.roster.held_seat(self.seat).bot = True
        change.note(f"A bot is playing {self.name(self.seat)}.")


class TakeBack(SeatTool):
    kind, rationed = "take-back", False

    @cached_property
    def form(self) -> Form:
        return button(
            f"A bot is playing {self.name(self.seat)}", "Take my seat back", emblem="play"
        )

    def use(self, change: Change, _: Any) -> None:
        change.roster.held_seat(self.seat).bot = False
        change.note(f"{self.name(self.seat)} is back.")


class Admit(Tool):
    """One request serves a latecomer, the late GM, and a player whose phone has forgotten them."""

    kind = "admit"

    def __init__(self, table: Table, member: Member, guest: Member) -> None:
        super().__init__(table, member, guest.number)
        self.guest, self.wanted = guest, guest.join_requests[0]
        self.awaited = self.roster.runs_table(member)

    @cached_property
    def form(self) -> Form:
        game, roster, text = self.table.game, self.roster, ""
        choices = [Choice("Turn them away", {"as": "nobody"})]
        if roster.has_space(game.most_players):
            called = roster.free_name(self.wanted)
            detail = "" if called == self.wanted else f"as {called}"
            choices.insert(0, Choice("Give them a new seat", {"as": "player"}, detail))
        if sum(one.watches for one in roster.members.values()) < MOST_LET_WATCH:
            choices.append(Choice("Let them watch", {"as": "watcher"}))
        choices.append(Choice(f"Make them the {game.gm_title}", {"as": GM}))
        for seat in roster.seats:
            name = self.name(seat.number)
            is_theirs = name_key(self.wanted) in (name_key(seat.name), name_key(name))
            back = Choice(f"Give them {name}’s seat", {"as": seat.number}, minor=not is_theirs)
            if not is_theirs:
                choices.append(back)
            elif seat.bot or roster.holder(seat):
                # The first choice is the suggestion, and a name alone must never take a seat.
                choices.insert(1, back)
                text = f"{name} has a seat already. Ask aloud if this is them, on another screen."
            else:
                choices.insert(0, back)
        return Form(f"{self.wanted} wants to join", text, tuple(choices))

    def use(self, change: Change, sent: dict[str, Any]) -> None:
        roster, guest = change.roster, change.roster.numbered(self.guest)
        guest.join_requests.pop(0)
        if sent["as"] == "nobody":
            roster.forget_if_idle(guest)
        elif sent["as"] == "watcher":
            guest.watches = True
        elif sent["as"] == "player":
            seat = roster.add_seat(self.wanted, self.table.game.most_players)
            roster.give_seat(seat.number, guest)
            change.note(f"{seat.name} joins.")
        else:
            lost = roster.holder(roster.held_seat(sent["as"]))
            owner_is_gone = lost and lost.owner and not self.table.present[lost.number]
            if owner_is_gone and not self.roster.is_founder(self.member):
                roster.lend_controls(guest)  # The owner is back, or so these players believe.
            roster.give_seat(sent["as"], guest)
            name = self.name(sent["as"])
            back = name_key(self.wanted) == name_key(roster.held_seat(sent["as"]).name)
            change.note(f"{name} is back." if back else f"{self.wanted} takes over as {name}.")


class MoveSeat(Tool):
    """A player's own word lets their seat go to another browser that has asked by their name."""

    kind = "move-seat"

    def __init__(self, table: Table, member: Member, guest: Member, seat: Seat) -> None:
        super().__init__(table, member, guest.number)
        self.guest, self.seat = guest, seat.number

    @cached_property
    def form(self) -> Form:
        text = f"Another screen is asking to join as {self.guest.join_requests[0]}."
        yes = Choice("Yes: move my seat there", True, emblem="screen")
        return Form("Is that you?", text, (yes, Choice("No: turn them away", False)))

    def use(self, change: Change, is_them: bool) -> None:
        guest = change.roster.numbered(self.guest)
        guest.join_requests.pop(0)
        if is_them:
            change.roster.give_seat(self.seat, guest)
            change.note(f"{self.name(self.seat)} has moved to another screen.")
        else:
            change.roster.forget_if_idle(guest)


class TakeCharge(Tool):
    kind, text = "take-charge", "Whoever runs this table has gone. They can take it back."
    fixed_form = button("Nobody is in charge", "Take the table’s controls", text, "screen")

    def use(self, change: Change, _: Any) -> None:
        change.roster.lend_controls(change.roster.numbered(self.member))
        change.note(f"{self.by} has taken the table’s controls.")


class ChooseGm(Tool):
    kind = "gm"

    @cached_property
    def form(self) -> Form:
        roster, gm = self.roster, self.table.game.gm_title
        choices = []
        if not roster.gm.bot:
            choices.append(Choice("Hand it to the software", {"gm": "auto"}, emblem="bot"))
        if not roster.is_gm(self.member):
            choices.append(Choice("I’ll take over", {"gm": "me"}))
        for seat in roster.seats:
            if roster.holder(seat) not in (None, self.member, roster.holder(roster.gm)):
                choices.append(
                    Choice(f"Hand it to {self.name(seat.number)}", {"gm": seat.number}, minor=True)
                )
        text = f"A {gm} who has just arrived can also scan the code."
        return Form(f"Change the {gm}", text, tuple(choices))

    def use(self, change: Change, sent: dict[str, Any]) -> None:
        roster, to, name = change.roster, None, "The software"
        if sent["gm"] == "me":
            to, name = roster.numbered(self.member), self.by
        elif sent["gm"] != "auto":
            seat = roster.held_seat(sent["gm"])
            to, name = roster.holder(seat), self.name(seat.number)
        roster.give_seat(GM, to)
        change.note(f"{name} takes over as {self.table.game.gm_title}.")


class AddBot(Tool):
    kind, fixed_form = "add-bot", button("Add a bot", "Add a bot", emblem="bot")

    def use(self, change: Change, _: Any) -> None:
        bot = change.roster.add_bot(self.table.game, self.table.rules.bot_names)
        change.note(f"{bot.name}, a bot, joins.")


class PickSeat(Tool):
    """A tool that is used on one of some seats."""

    title: ClassVar[str]
    text: ClassVar[str]

    def __init__(self, table: Table, member: Member, seats: list[Seat]) -> None:
        super().__init__(table, member)
        self.seats = seats

    @cached_property
    def form(self) -> Form:
        each = tuple(Choice(self.name(seat.number), {"seat": seat.number}) for seat in self.seats)
        return Form(self.title, self.text, each)

    def read(self, sent: Any) -> Any:
        return super().read(sent)["seat"]


class ToBot(PickSeat):
    kind, title, text = "to-bot", "Hand a seat to a bot", "Its player can take it back."

    def use(self, change: Change, number: int) -> None:
        change.roster.held_seat(number).bot = True
        change.note(f"A bot is playing {self.name(number)}.")


class Sit(PickSeat):
    kind, title = "sit", "Play a seat on this screen"
    text = "For a bot’s seat, or a friend whose phone has died."

    def use(self, change: Change, number: int) -> None:
        change.roster.give_seat(number, change.roster.numbered(self.member))
        change.note(f"{self.name(number)} has moved to another screen.")


class Kick(PickSeat):
    kind, title, text = (
        "kick",
        "Remove a player",
        "They leave the game. In play, Undo brings them back.",
    )

    def use(self, change: Change, number: int) -> None:
        roster, seat = change.roster, change.roster.held_seat(number)
        holder = roster.holder(seat)
        if holder and holder.seats == [number] and not roster.is_founder(holder):
            holder.watches = holder.owner = holder.lent = (
                False  # Shared controls leave with the guest.
            )
        roster.give_seat(number, None)
        roster.seats.remove(seat)
        change.note(f"{self.name(number)} has left the table.")
        if roster.started:
            change.entry.decided_by = names.member_name(self.table, self.member)


class Reorder(PickSeat):
    kind, title, text = "order", "Seat order", "Move somebody one place earlier."

    def use(self, change: Change, number: int) -> None:
        seats = change.roster.seats
        at = seats.index(change.roster.held_seat(number))
        seats[at - 1], seats[at] = seats[at], seats[at - 1]


class Share(PickSeat):
    kind, title = "share", "Share the controls"
    text = "Their phone can then do all that this screen can, except delete the table."

    def use(self, change: Change, number: int) -> None:
        if holder := change.roster.holder(change.roster.held_seat(number)):
            change.roster.lend_controls(holder)
        change.note(f"{self.name(number)} can now run the table too.")


class Unshare(Tool):
    kind = "unshare"
    fixed_form = button(
        "Take the controls back", "Take the controls back", "From all who share them."
    )

    def use(self, change: Change, _: Any) -> None:
        for member in change.roster.members.values():
            if member.owner and member.number != self.member.number:
                member.owner = member.lent = False
                member.watches = member.watches or not member.seats
        change.note(f"{self.by} has taken the controls back.")
