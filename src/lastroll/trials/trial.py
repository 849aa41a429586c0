"""A trial: everything that a simulated figure assumes, and one game played under it."""

import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from functools import lru_cache
from itertools import cycle, islice
from math import inf
from os import PathLike, fspath
from random import Random
from typing import Any, ClassVar

import msgspec

from lastroll.engine.drivers.simulation import Simulation, play_out
from lastroll.engine.errors import Invalid
from lastroll.engine.game import DEFAULT_BOT, Game
from lastroll.engine.installed import game_called, optional_part
from lastroll.engine.packs.rulebook import DEFAULT_RULES, Rulebook, from_data, to_data
from lastroll.engine.questions import Bot, Question, as_sent
from lastroll.engine.state import GM, Pace, Seating
from lastroll.engine.text import counted, fine_percent, listed
from lastroll.trials.stopwatch import LABELS, Stopwatch

DEFAULT_PLAYERS = 4

RulesChoice = str | PathLike[str] | Rulebook
BotChoice = str | type[Bot[Any]]
Measures = Callable[[Any], Mapping[str, float]]


@dataclass(frozen=True)
class Trial:
    """What is played, by whom and under which rules. Get one from `Trial.of`, which checks it.

    A game's own subclass may add fields, and say how its measures are reported.
    """

    options: ClassVar[Mapping[str, str]] = {}  # a subclass's fields, each with its flag's help
    labels: ClassVar[Mapping[str, str]] = {"won": "Players who win"}  # of the measures
    shares: ClassVar[tuple[str, ...]] = ("won",)  # the measures that lie between 0 and 1
    compared: ClassVar[tuple[str, ...]] = ("won",)  # those that `pack check` reports
    groups: ClassVar[tuple[str, ...]] = ()  # of measures, which JSON has even when they are empty
    player: ClassVar[str] = "player"
    stopwatch: ClassVar[type[Stopwatch]] = Stopwatch

    game: Game[Any]
    rules: Rulebook
    players: int
    bot: BotChoice
    pace: Pace
    measures: Measures | None  # in place of the game's
    talk: bool  # whether bots talk and vote as people, and the evening is measured too

    @staticmethod
    def of(
        game: str,
        *,
        rules: RulesChoice = DEFAULT_RULES,
        players: int | None = None,
        bot: BotChoice = DEFAULT_BOT,
        minutes: float | None = None,
        turn_seconds: int | None = None,
        length: str | None = None,
        difficulty: str | None = None,
        talk: bool | str | None = None,
        measures: Measures | None = None,
        **options: Any,
    ) -> "Trial":
        """Raises `Invalid`, with the reason, for anything that the game does not allow."""
        played = game_called(game)
        kind, book = trial_type(played), chosen_rules(played, rules)
        players = min(DEFAULT_PLAYERS, played.most_players) if players is None else players
        check_players(played, players)
        check_bot(played, bot)
        clock = _given({"minutes": minutes, "turn_seconds": turn_seconds})
        if clock and not played.has_clock:
            raise Invalid(f"{played.title} has no clock to set.")
        if foreign := [name for name in _given(options) if name not in kind.options]:
            raise Invalid(f"{played.title} has no {foreign[0].replace('_', ' ')} to set.")
        if talk not in (None, True, False, "on", "off"):
            raise Invalid(f"Talk is on or off, not {talk!r}.")
        pace = played.pace(**clock, length=length, difficulty=difficulty)
        talks = talk in (True, "on")
        return kind(played, book, players, bot, pace, measures, talks, **_given(options))

    def new_game(self) -> Any:
        """The state of a game with everyone seated."""
        seats = tuple(range(self.players))
        names = tuple(islice(cycle(self.rules.bot_names or self.game.bot_names), self.players))
        seating = Seating(seats, names, bots=() if self.talk else seats)  # Only people are asked.
        return self.game.state(rules=self.rules, pace=self.pace, seating=seating, talk=self.talk)

    def gm_bot(self) -> BotChoice:
        return DEFAULT_BOT

    def bots(self, random: Random) -> dict[int, Bot[Any]]:
        """A new bot for each seat, the GM's too."""
        choices = {**dict.fromkeys(range(self.players), self.bot), GM: self.gm_bot()}
        return {
            seat: self.game.bots[kind](random) if isinstance(kind, str) else _Refereed(kind(random))
            for seat, kind in choices.items()
        }

    def run(self, random: Random, until: float = inf) -> tuple[Mapping[str, float], int]:
        """Play one game, and give its measures and its steps. `until` is as for `play_out`."""
        state, bots = self.new_game(), self.bots(random)
        timed = self.stopwatch(self.game, state, bots, random) if self.talk else None
        play = timed or Simulation(state, bots, random)
        play_out(self.game, state, play, until)
        evening = timed.measures() if timed and not self.measures else {}
        return {**self.measure(state), **evening}, play.steps

    def measure(self, state: Any) -> Mapping[str, float]:
        return (self.measures or self.game.measures)(state)

    def label(self, measure: str) -> str:
        return self.labels.get(measure) or LABELS.get(measure, measure)

    def amount(self, measure: str, value: float) -> str:
        """A value of one of the measures, in figures."""
        if measure.partition(".")[0] in self.shares:
            return fine_percent(value)
        return f"{value:.{3 if '.' in measure else 2}f}"

    def assumptions(self) -> dict[str, Any]:
        """What the figures assume, for programs."""
        common = {"game": self.game.id, "rules": self.rules.pack.name, "players": self.players}
        return common | self._set_up() | ({"talk": True} if self.talk else {})

    def _set_up(self) -> dict[str, Any]:
        return {"bot": bot_name(self.bot), "gm": "auto"}

    def __str__(self) -> str:
        """What the figures assume, for people."""
        talk = ", with talk on" if self.talk else ""
        return f"{counted(self.players, self.player)}, {self.manner}{talk}"

    @property
    def manner(self) -> str:
        return f"played by {bot_name(self.bot)} bots under the automatic GM"

    def footnote(self, base: "Trial") -> str:
        """What else a reader must know of its figures, which may stand beside those of a base."""
        return ""

    def __reduce__(self) -> tuple[Any, ...]:
        rest = [getattr(self, field.name) for field in fields(self)[2:]]
        return _received, (self.game.id, _packed(self.rules), *rest)


class _Refereed(Bot[Any]):
    """Holds somebody's own bot to the rules, as a table would."""

    def __init__(self, bot: Bot[Any]) -> None:
        self.bot = bot

    def answer(self, question: Question[Any, Any], state: Any) -> Any:
        answer = self.bot.answer(question, state)
        if answer is None and question.passable:
            return None
        try:
            return question.read(as_sent(answer), state)
        except Invalid as problem:
            said = f"{type(self.bot).__name__} answered {answer!r} to {question.kind!r}"
            raise Invalid(f"{said}. {problem}") from None


def chosen_rules(game: Game[Any], rules: RulesChoice) -> Rulebook:
    return rules if isinstance(rules, Rulebook) else game.load_rules(fspath(rules))


def trial_type(game: Game[Any]) -> type[Trial]:
    return optional_part(game.trial, Trial)


def _given(options: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def check_bot(game: Game[Any], bot: BotChoice) -> None:
    if isinstance(bot, str) and bot not in game.bots:
        known = listed(list(game.bots), "or")
        raise Invalid(f"{game.title} has no bot called {bot!r}. Choose {known}.")


def check_players(game: Game[Any], players: int) -> None:
    if not 1 <= players <= game.most_players:
        raise Invalid(f"{game.title} takes 1 to {game.most_players} players, not {players}.")


def bot_name(bot: BotChoice) -> str:
    return bot if isinstance(bot, str) else bot.__name__


# Bots remember what they have worked out by rulebook, so a worker builds each one only once.


@lru_cache(maxsize=16)
def _packed(rules: Rulebook) -> bytes:
    """Small enough to wait whole in a pipe, so that no worker stalls on the sender."""
    return zlib.compress(msgspec.json.encode(to_data(rules)), 1)


@lru_cache(maxsize=16)
def _unpacked(game: Game[Any], pack: bytes) -> Rulebook:
    return from_data(game.rulebook, msgspec.json.decode(zlib.decompress(pack)), game.title)


def _received(id: str, pack: bytes, *rest: Any) -> Trial:
    game = game_called(id)
    return trial_type(game)(game, _unpacked(game, pack), *rest)
