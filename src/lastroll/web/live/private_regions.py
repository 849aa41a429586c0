"""The regions of a page that are one member's own: its prompts, its tools and its sheet."""

from collections.abc import Iterator

from markupsafe import Markup

from lastroll.engine.display.forms import Choice
from lastroll.engine.questions import Need
from lastroll.engine.state import GM
from lastroll.tables.names import seat_name
from lastroll.tables.prompts.offered import offered
from lastroll.tables.prompts.prompt import AsidePrompt, Prompt, QuestionPrompt
from lastroll.tables.roster import WATCHER, Member, Roster
from lastroll.tables.saves.save_file import may_download
from lastroll.tables.table import Table, Views
from lastroll.tables.view import seats
from lastroll.web.addresses import firewall_advice
from lastroll.web.live.director import OnAir
from lastroll.web.live.shared_regions import SharedUpdate
from lastroll.web.regions import Drawn, Region, Shown
from lastroll.web.rendering import macros
from lastroll.web.screens import screens_of

# Options that belong in front of their player, and those that are one tap on the bottom bar.
_UP_FRONT = ("take-back", "resume", "rematch", "admit", "move-seat")
_IN_LOBBY = ("add-bot", "kick", "order", "gm", "share", "unshare")
_BAR_SLOTS = {"hold": "meddle", "arm": "meddle", "x-card": "x-card", "undo": "undo"}


class PrivateRegions:
    """What one page was last sent of its member's own regions."""

    def __init__(self) -> None:
        self.menu_open = False  # Its many forms are drawn only while it is.
        # Play waits for a move of theirs that the story has yet to reach.
        self.kept_waiting = False
        self._offered_for: tuple[Views, bool] | None = None
        self._asked: set[str] = set()
        self._drawn = Drawn()
        self._linked: tuple[Roster, str] | None = None  # what its links were drawn for

    def look_again(self) -> None:
        """What is offered may have changed, though the table has not, as when a minute passes."""
        self._offered_for = None

    def changes(self, table: Table, member: Member, shared: SharedUpdate) -> dict[str, str]:
        """The HTML of those that now look different."""
        regions = () if member is WATCHER else self._regions(table, member, shared)
        return self._drawn.changes(regions)

    def _regions(self, table: Table, member: Member, shared: SharedUpdate) -> Iterator[Region]:
        if not table.roster.has_let_in(member):
            asking = tuple(member.join_requests), table.phase == "over"
            yield "ask", macros("regions.html").asking_to_join, asking
            return
        yield from screens_of(table.game).private(table, shared.views, member.seats)
        # A moment that leaves the story still behind the game changes nobody's choices.
        if self._offered_for != (table.views, shared.air.behind):
            self._offered_for = table.views, shared.air.behind
            yield from self._controls(table, member, shared.air)

    def _controls(self, table: Table, member: Member, air: OnAir) -> Iterator[Region]:
        roster, draw = table.roster, macros("regions.html")
        if self._linked != (roster, air.phase):
            self._linked = roster, air.phase
            yield from _links(table, member, air.phase == "over")

        placed: dict[str, list[Shown]] = {"ask": [], "extras": [], "menu": []}
        bar: dict[str, tuple[str, str, Choice]] = {}
        faces, self.kept_waiting = [], False
        for prompt in offered(table, member, menu=self.menu_open or not roster.started):
            if slot := _BAR_SLOTS.get(prompt.kind):
                bar.setdefault(slot, (prompt.id, prompt.kind, prompt.form.choices[0]))
            elif prompt.kind == "portrait" and not roster.started:
                face = screens_of(table.game).art.face(table, prompt.seat)
                faces.append((prompt.id, prompt.seat, seat_name(table, prompt.seat), face))
            elif (place := _place(table, member, prompt)) and (place != "menu" or self.menu_open):
                if air.behind and place == "ask" and self._would_spoil(prompt):
                    self.kept_waiting = self.kept_waiting or prompt.awaited
                else:
                    placed[place].append(_shown(table, member, prompt))
        self._asked = {each.id for each in placed["ask"]}
        if not roster.started and not placed["ask"]:
            unready = [seat.name for seat in seats(table) if not seat.ready]
            yield "ask", draw.before_start, (roster.runs_table(member), bool(roster.seats), unready)
        else:
            yield "ask", _forms, (table, *placed["ask"])
        yield "portraits", draw.portraits, (faces,)
        yield "extras", _folds, (table, *placed["extras"])
        yield "bar", _bar, (bar, "" if "meddle" in bar else _luckless(table, member))
        if self.menu_open:
            yield "menu", _folds, (table, *placed["menu"])

    def _would_spoil(self, prompt: Prompt) -> bool:
        is_play = isinstance(prompt, QuestionPrompt | AsidePrompt) or prompt.kind == "rematch"
        return is_play and prompt.id not in self._asked


def _place(table: Table, member: Member, prompt: Prompt) -> str | None:
    """The region that a prompt belongs in. A roll that is not theirs is reached by Meddle."""
    if prompt.awaited or prompt.kind in _UP_FRONT:
        return "ask"
    if isinstance(prompt, AsidePrompt):
        if prompt.need is Need.MATTERS:  # such as a way back into the game
            return "ask"
        return "extras" if prompt.seat in member.seats else "menu"
    if prompt.kind == "take-charge" and _is_held_up(table):
        return "ask"
    if prompt.kind in _IN_LOBBY and table.phase == "lobby":
        return "extras"
    return None if isinstance(prompt, QuestionPrompt) else "menu"


def _is_held_up(table: Table) -> bool:
    """Whether play cannot go on without somebody who has no screen open."""
    untimed = [each for each in table.awaited if table.wait.awaited[each.id] is None]
    return not table.running or any(
        one.question.seat not in table.seats_present() for one in untimed
    )


def _luckless(table: Table, member: Member) -> str:
    seats = member.seats if table.running else ()
    return next((table.game.luckless(table.state, seat) for seat in seats if seat != GM), "")


def _bar(buttons: dict[str, tuple[str, str, Choice]], luckless: str) -> str:
    draw = macros("regions.html")
    drawn = (draw.bar_button(slot, *button) for slot, button in buttons.items())
    return "".join((draw.no_meddling(luckless) if luckless else "", *drawn))


def _links(table: Table, member: Member, over: bool) -> Iterator[Region]:
    draw, roster = macros("regions.html"), table.roster
    ending = table.views.ending
    won = ending and any(seat in member.seats for seat in ending.winners)
    played = bool(member.seats) or roster.is_founder(member)
    yield "links", draw.links, (table.code, over, won, played)
    yield "save", draw.save, (table.code, may_download(table, member))
    free = len(roster.seats) < table.game.most_players and not over
    seated = any(seat != GM for seat in member.seats)
    offer = "Play on this screen" if free and not seated else ""
    hosts = roster.runs_table(member) and not roster.started
    advice = firewall_advice() if len(roster.members) == 1 else ""
    yield "hosting", draw.hosting, (table.code, hosts, offer, advice)
    friend = "Add a player on this screen" if free else ""
    yield "friend", draw.sit, (table.code, friend, tuple(member.join_requests))


def _forms(table: Table, *shown: Shown) -> str:
    return "".join([_form(table, each) for each in shown])


def _folds(table: Table, *shown: Shown) -> str:
    folds = [(f"{each.kind}.{each.seat}", each.form, _form(table, each)) for each in shown]
    return str(macros("regions.html").folded(folds))


def _form(table: Table, it: Shown) -> Markup:
    return screens_of(table.game).prompt(table, it) or macros("forms.html").form(it)


def _shown(table: Table, member: Member, prompt: Prompt) -> Shown:
    whose = seat_name(table, prompt.seat) if member.seats[1:] and prompt.seat >= GM else ""
    # It says which button to highlight, and what fields start with.
    suggestion = (
        prompt.suggestion
        if prompt.form.fields or (prompt.awaited and prompt.form.choices[1:])
        else None
    )
    facts = prompt.id, prompt.kind, prompt.seat, prompt.awaited, prompt.timer
    return Shown(*facts, prompt.form, suggestion, whose)
