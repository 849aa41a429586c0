"""One session at the keyboard: tell what has happened, ask whoever is awaited, and go on."""

from typing import Any

from msgspec.structs import replace
from rich.console import RenderableType
from rich.text import Text

from lastroll.engine.display.forms import Choice, Form
from lastroll.engine.display.story import Line
from lastroll.engine.errors import Invalid, Stale, TooLarge
from lastroll.engine.installed import optional_part
from lastroll.engine.state import NOBODY
from lastroll.engine.text import name_key
from lastroll.tables import answering
from lastroll.tables.change import changing
from lastroll.tables.names import seat_name
from lastroll.tables.prompts.offered import offered
from lastroll.tables.prompts.prompt import AsidePrompt, Prompt
from lastroll.tables.prompts.tool import Tool
from lastroll.tables.table import Table
from lastroll.tables.timers import catch_up
from lastroll.terminal import reference, story
from lastroll.terminal.create import KEYBOARD
from lastroll.terminal.forms import FormFiller, heading, pick
from lastroll.terminal.panel import panel
from lastroll.terminal.screen import Screen

# Each key's word, and the kind of the tool that it uses.
TOOL_KEYS = {"u": ("undo", "undo"), "m": ("meddle", "arm"), "d": ("dice", "preferences")}
LOOK_KEYS = {"s": "sheets", "r": "rules", "o": "options", "q": "quit"}
WORDS = {word: key for key, (word, _) in TOOL_KEYS.items()} | {w: k for k, w in LOOK_KEYS.items()}
# These tools are about timers, other screens or a person as GM.
NOT_HERE = {"settings", "pause", "skip", "hold", "share", "gm", "to-bot"}

LINE_SECONDS = 0.1
WATCHING_SPEED, PLAYING_SPEED = 45, 400  # letters a second


class Quit(Exception):
    """A player has asked to stop."""


class Session:
    """The people at one keyboard, playing one table."""

    def __init__(self, table: Table, screen: Screen) -> None:
        self.table = table
        self.screen = screen
        self.untold: list[Line] = []
        self.mentioned = set(table.uses)  # the asides that have been put to their seat
        table.on_change = self.untold.extend

    def play(self) -> None:
        """To the end of the game. Raises `Quit`, `EOFError` or `KeyboardInterrupt` before it."""
        table = self.table
        while True:
            self._tell()
            prompts = self._offered()
            awaited = next((prompt for prompt in prompts if prompt.awaited), None)
            if news := self._news(prompts):
                self._put(news, "skip")
            elif awaited and awaited.kind == "start":
                self._send(awaited, awaited.suggestion)
            elif awaited:
                self._put(awaited)
            elif table.views.ending:
                self.screen.show(story.closing_credits(table.views.ending))
                return
            else:
                with changing(table) as change:
                    change.close_window()
                catch_up(table)

    def _offered(self) -> list[Prompt]:
        # Stepping away is for when somebody is left to take the seat back.
        hidden = NOT_HERE | ({"step-away"} if self.table.roster.people == 1 else set())
        prompts = offered(self.table, self.table.member(KEYBOARD))
        return [one for one in prompts if not (isinstance(one, Tool) and one.kind in hidden)]

    def _news(self, prompts: list[Prompt]) -> Prompt | None:
        """An aside that has just opened to a player, such as last words.

        Play does not wait for one, so it is put to them once, or it would go by unseen.
        """
        if self.table.phase == "lobby":
            return None
        own = {p.scope: p for p in prompts if isinstance(p, AsidePrompt) and p.seat >= 0}
        self.mentioned &= own.keys()
        for scope, prompt in own.items():
            if scope not in self.mentioned and not prompt.awaited:
                self.mentioned.add(scope)
                return prompt
        return None

    def _tell(self) -> None:
        lines = self.untold.copy()
        self.untold.clear()
        watching = not self.table.roster.people
        speed = WATCHING_SPEED if watching else PLAYING_SPEED
        foot = self._panel(NOBODY) if lines and watching and self.screen.live else []
        for part, length in story.told(lines, self.table.views.ending):
            self.screen.show(part)
            self.screen.linger(LINE_SECONDS + length / speed, *foot)

    def _panel(self, seat: int, brief: bool = False) -> list[RenderableType]:
        table = self.table
        drawn = optional_part(table.game.panel, panel)(table.views, seat, table.elapsed, brief)
        return [drawn] if drawn else []

    def _title(self, prompt: Prompt) -> str:
        """With several people at the keyboard, it says whose question this is."""
        roster, title = self.table.roster, prompt.form.title
        seat = roster.seat(prompt.seat) if prompt.seat >= 0 and roster.people > 1 else None
        if not seat or seat.name in title:
            return title
        if not roster.started:
            return f"Player {seat.number + 1} · {title}"
        name = seat_name(self.table, seat.number)
        return f"{name} · {title}"

    def _form(self, prompt: Prompt) -> Form:
        """A prompt's form, without repeating the story's last line, which is still in sight."""
        form = prompt.form
        for line in self.table.story.last(1):
            form = replace(form, text=form.text.removeprefix(f"{line.text} "))
        return form

    def _put(self, prompt: Prompt, way_out: str = "", on_menu: bool = False) -> None:
        """Ask until there is an answer that the table takes, or the question has gone."""
        filler = FormFiller(self.screen, self._form(prompt), prompt.suggestion)
        version, problem = self.table.version, ""
        rolling = [line for line in self.table.story.dice if line.tone == "rolling"]
        while self.table.version == version:
            hints = [*filler.hints(), *([f"b to {way_out}"] if way_out else [])]
            question = [
                heading(self._title(prompt)),
                *filler.shown(),
                *([Text(problem, "problem")] if problem else []),
                Text(" · ".join(hints), "quiet"),
                *([self._keys(prompt.seat)] if not on_menu else []),
            ]
            glance = self._panel(prompt.seat)
            if self.screen.crowded(*glance, *question):
                glance = self._panel(prompt.seat, brief=True)
            typed = self.screen.ask(*map(story.sentence, rolling), *glance, *question)
            key, refused_before, problem = name_key(typed), problem, ""
            if not filler.only:  # "Quit" could be somebody's last word.
                key = WORDS.get(key, key)
            try:
                if (key == "b" and way_out) or (key == "q" and on_menu):
                    return
                if key in WORDS.values() and not on_menu:
                    self._press(key, prompt.seat)
                elif (answer := filler.hear(typed)) is not None:
                    self._send(prompt, answer)
                    return
            except (Invalid, Stale, TooLarge) as refusal:
                problem = str(refusal)
                if refused_before and not (typed or self.screen.live):
                    # A pipe of empty lines would send the same wrong values for ever.
                    filler = FormFiller(self.screen, self._form(prompt), prompt.suggestion)

    def _send(self, prompt: Prompt, answer: Any) -> None:
        table = self.table
        answering.answer(table, table.member(KEYBOARD), prompt.id, answer, labelled=True)
        if isinstance(prompt, AsidePrompt) and prompt.awaited and "name" in answer:
            # Nobody is asked for a name twice: a seat takes that of its first character.
            with changing(table) as change:
                if seat := change.roster.seat(prompt.seat):
                    seat.name = answer["name"]

    def _tools(self, seat: int) -> dict[str, Prompt]:
        """Those with a key of their own that a seat may use just now, by that key."""
        mine = {p.kind: p for p in self._offered() if p.seat in (seat, NOBODY)}
        return {key: mine[kind] for key, (_, kind) in TOOL_KEYS.items() if kind in mine}

    def _keys(self, seat: int) -> Text:
        words = [TOOL_KEYS[key][0] for key in self._tools(seat)] + list(LOOK_KEYS.values())
        keys = Text("  ").join(
            Text.assemble((WORDS[word], "accent"), (f" {word}", "quiet")) for word in words
        )
        if (sitter := self.table.roster.seat(seat)) and sitter.armed:
            keys.append("  next roll held", "luck")
        return keys

    def _options(self, seat: int) -> None:
        options = [prompt for prompt in self._offered() if not prompt.awaited]
        options.sort(key=lambda option: option.seat != seat)
        menu = tuple(Choice(self._title(one), at) for at, one in enumerate(options))
        if (at := pick(self.screen, Form("Options", choices=menu))) is None:
            return
        if (option := options[at]).form.fields:
            self._put(option, "go back", on_menu=True)
        # Enter goes back here too, so that habit never removes a player.
        elif (answer := pick(self.screen, option.form)) is not None:
            self._send(option, answer)

    def _press(self, key: str, seat: int) -> None:
        if key == "q":
            raise Quit
        if key == "s":
            reference.show_sheets(self.screen, self.table)
        elif key == "r":
            reference.show_rules(self.screen, self.table)
        elif key == "o":
            with self.screen.overlay():
                self._options(seat)
        elif not (tool := self._tools(seat).get(key)):
            raise Invalid(f"“{TOOL_KEYS[key][0].title()}” is not on offer just now.")
        elif tool.form.fields:
            self._put(tool, "go back", on_menu=True)
        else:
            self._send(tool, tool.suggestion)
