"""Table tools that steer play: start, pause, undo, skip, meddle, and the X-card."""

from functools import cached_property
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from lastroll.engine.display.forms import Choice, Field, Form
from lastroll.engine.talk import RoundEnded
from lastroll.engine.text import listed
from lastroll.tables import names
from lastroll.tables.change import Change
from lastroll.tables.history.journal import Entry, standing
from lastroll.tables.history.story import Story
from lastroll.tables.prompts.prompt import QuestionPrompt
from lastroll.tables.prompts.seat_tools import Kick
from lastroll.tables.prompts.tool import Editor, SeatTool, Tool, button
from lastroll.tables.roster import LuckPreference, Member, Settings
from lastroll.tables.table import Table
from lastroll.tables.waiting import OpenQuestion

ANYONE_RESUMES_AFTER = 60  # seconds

PAUSES = {
    "break": "Play is paused.",
    "x-card": "Somebody has played the X-card. Drop or change what was just in the story; "
    "nobody has to say who, or why.",
    "restart": "The server stopped for a while, or its computer slept. Nothing is lost.",
}


def anyone_may_resume(table: Table) -> bool:
    return table.now() >= table.paused_since + ANYONE_RESUMES_AFTER


class Start(Tool):
    kind, awaited = "start", True

    @property
    def form(self) -> Form:
        """It names them, as a phone has no room to show the players beside it."""
        playing = listed([seat.name for seat in self.roster.seats], "and")
        return button("Everyone is ready", "Start", f"Playing: {playing}.", "play")

    def use(self, change: Change, _: Any) -> None:
        change.roster.started = True


class Pause(Tool):
    kind, fixed_form = "pause", button("Pause", "Pause", emblem="pause")

    def use(self, change: Change, _: Any) -> None:
        change.roster.paused = "break"
        change.note(f"{self.by} paused play.")


class Resume(Tool):
    kind, rationed = "resume", False

    def __init__(self, table: Table, member: Member) -> None:
        super().__init__(table, member)
        self.awaited = self.roster.runs_table(member)

    @cached_property
    def form(self) -> Form:
        return button("Paused", "Resume", PAUSES[self.roster.paused], "play")

    def use(self, change: Change, _: Any) -> None:
        change.roster.paused = ""
        change.note("Play resumes.")


class XCard(Tool):
    """Nothing about its member may reach the journal: the X-card names nobody, anywhere."""

    text = "Pauses play so that the group can drop something. Nobody is told that it was you."
    rationed = False  # Somebody has to resume play before it can be used again.
    kind, fixed_form = "x-card", button("X-card", "Play the X-card", text, "x-card")

    def use(self, change: Change, _: Any) -> None:
        change.roster.paused = "x-card"
        change.note("The X-card was played.")
        if self.table.state.round:
            change.edit([RoundEnded()])


class Undo(Tool):
    text = "Goes back to before the last decision that a person made. The dice will fall the same."
    kind, fixed_form = "undo", button("Undo", "Undo the last move", text, "undo")

    def use(self, change: Change, _: Any) -> None:
        table = self.table
        entries = table.journal.entries()
        kept = standing(entries)
        last = next(entry for entry in reversed(kept) if entry.decided_by)
        story = Story(table.game, table.rules, table.header)
        undone = [
            line.text
            for entry in kept
            for line in story.add(entry)
            if entry.version >= last.version and entry.records and line.text != entry.note
        ]
        change.rewind(entries, last.version)
        if last.used == Kick.kind:
            change.note(self._bring_back(change, entries, last))
            return
        mine = last.decided_by == names.member_name(table, self.member)
        whose = ", their own" if mine else f" by {last.decided_by}"
        change.note(
            f"{self.by} undid the last move{whose}" + (f": “{undone[0]}”" if undone else ".")
        )

    def _bring_back(self, change: Change, entries: list[Entry], removal: Entry) -> str:
        """Put a seat back as it was before its removal, with whoever held it, and say so."""
        before, after = [one.roster for one in entries[: removal.version] if one.roster][-2:]
        seat, roster = (
            next(one for one in before.seats if not after.seat(one.number)),
            change.roster,
        )
        if len(roster.seats) >= self.table.game.most_players:
            return f"{self.by} went back to when {seat.name} left, but the table is now full."
        roster.seats.insert(
            before.seats.index(seat), replace(seat, name=roster.free_name(seat.name))
        )
        roster.give_face(roster.held_seat(seat.number))
        for digest, member in before.members.items():
            if seat.number in member.seats:
                roster.member_for(digest).seats.append(seat.number)
        return f"{self.by} brought {seat.name} back."


def strikeable(table: Table) -> list[str]:
    """What people have typed, newest first, but for answers that have yet to be read out."""
    round = table.state.round
    unread = (
        [words for seat, words in round.answers.items() if seat not in round.read] if round else []
    )
    return [words for words in dict.fromkeys(reversed(table.story.typed)) if words not in unread]


class Strike(Tool):
    kind, text = "strike", "It goes from every screen, the recap and all callbacks."

    @cached_property
    def form(self) -> Form:
        each = (
            Choice(words, {"words": words}, minor=at >= 6)
            for at, words in enumerate(strikeable(self.table))
        )
        return Form("Strike a line", self.text, tuple(each), more="Older lines")

    def use(self, change: Change, sent: dict[str, str]) -> None:
        change.strike(self.table.journal.entries(), sent["words"])
        change.note("A line was struck from the story.")


class Skip(Tool):
    kind, counted, rationed = "skip", False, False

    def _name(self, asked: OpenQuestion) -> str:
        return self.name(asked.question.seat)

    @cached_property
    def form(self) -> Form:
        each = (Choice(f"Skip {self._name(one)}", {"prompt": one.id}) for one in self.table.awaited)
        return Form("Skip", "The software makes this one move for them.", tuple(each))

    def use(self, change: Change, sent: dict[str, str]) -> None:
        asked = next(each for each in self.table.awaited if each.id == sent["prompt"])
        QuestionPrompt(self.table, asked).lapse(change)
        change.entry.decided_by = names.member_name(self.table, self.member)
        change.note(f"{self.by} skipped {self._name(asked)}.")


class Hold(Tool):
    kind, counted, rationed = "hold", False, False
    fixed_form = button("Meddle", "Meddle", "Holds this roll while you think about Luck.", "luck")

    def __init__(self, table: Table, member: Member, asked: OpenQuestion) -> None:
        super().__init__(table, member, asked.id)
        self.asked, self.seat = asked, asked.question.seat

    def use(self, change: Change, _: Any) -> None:
        change.hold(self.asked)


class Arm(SeatTool):
    kind = "arm"

    @cached_property
    def form(self) -> Form:
        label = "Armed: tap to cancel" if self.own.armed else "Meddle next roll"
        toggle = Choice(label, not self.own.armed, emblem="luck")
        return Form("Meddle", "Holds the next roll for you.", (toggle,))

    def use(self, change: Change, armed: bool) -> None:
        change.roster.held_seat(self.seat).armed = armed


class Preferences(Struct):
    luck: LuckPreference
    real_dice: bool


class SetPreferences(SeatTool, Editor):
    kind = "preferences"

    def now(self) -> Preferences:
        return Preferences(self.own.luck, self.own.real_dice)

    @cached_property
    def form(self) -> Form:
        dice = Field("real_dice", "Roll real dice, and type the faces", "switch")
        if not self.table.game.has_luck:
            return Form(f"Dice: {self.name(self.seat)}", fields=(dice,), submit="Save")
        when = (
            Choice("When it matters", "matters"),
            Choice("Always ask", "always"),
            Choice("Only to save my life", "life"),
        )
        luck = Field("luck", "Ask me about Luck", "select", when)
        return Form(f"Dice and Luck: {self.name(self.seat)}", fields=(dice, luck), submit="Save")

    def use(self, change: Change, wanted: Preferences) -> None:
        own = change.roster.held_seat(self.seat)
        own.luck, own.real_dice = wanted.luck, wanted.real_dice


class SetSettings(Editor):
    kind = "settings"
    idle = "Seconds before an idle player is moved on (0: never)"
    fields = (
        Field("beat", "Seconds that each roll stays on show", "number", high=30),
        Field("idle_seconds", idle, "number", high=3600),
        Field("locked", "Locked: I admit each player", "switch"),
        Field("talk", "Invite people to speak and invent", "switch"),
        Field("audience", "Let watchers react and vote", "switch"),
    )
    fixed_form = Form("Table settings", "A lone player is never hurried.", (), fields, "Save")

    def now(self) -> Settings:
        return self.roster.settings

    def use(self, change: Change, settings: Settings) -> None:
        change.roster.settings = settings


class Rematch(Tool):
    rationed = False
    kind, fixed_form = "rematch", button("Again?", "Rematch, same seats", emblem="play")

    def use(self, change: Change, _: Any) -> None:
        assert self.table.rematch
        change.roster.rematch = self.table.rematch()
