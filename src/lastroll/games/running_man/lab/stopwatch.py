"""A show against the stopwatch, with counts of what its contestants do and what comes back."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from random import Random
from typing import Any

from lastroll.engine.display.story import Line
from lastroll.engine.game import Game
from lastroll.engine.questions import A, Bot, Question
from lastroll.engine.state import Event
from lastroll.games.running_man import events as ev
from lastroll.games.running_man import questions as ask
from lastroll.games.running_man.asides.players import bets
from lastroll.games.running_man.bots import tactics
from lastroll.games.running_man.bots.showmanship import stat_and_kind
from lastroll.games.running_man.moves import Move, can_set_up
from lastroll.games.running_man.rules import stunts
from lastroll.games.running_man.state import Show
from lastroll.games.running_man.wording import stunt_effects
from lastroll.trials.stopwatch import Gaps, Stopwatch

# Two choices are close if they differ by this many HP or fewer, or by this share of the better.
CLOSE_HP, CLOSE_SHARE = 0.5, 0.25


def _close(options: Iterable[tuple[float, str]]) -> bool:
    """Whether the best choice has one of another kind that is close to it in value."""
    (best, kind), *others = sorted(options, reverse=True)
    margin = max(CLOSE_HP, CLOSE_SHARE * best)
    return any(other != kind and best - worth <= margin for worth, other in others)


class ShowStopwatch(Stopwatch):
    """A bet that is on offer keeps the dead from being idle, and `unasked` leaves bets out."""

    def __init__(
        self, game: Game[Any], show: Show, bots: Mapping[int, Bot[Any]], random: Random
    ) -> None:
        super().__init__(game, show, bots, random)
        self.show = show
        self.counts: Counter[str] = Counter()
        self.actions: Counter[str] = Counter()
        self.weapons: Counter[str] = Counter()
        self.recalled: set[int] = set()
        self.idle = Gaps(show.seating.seats)
        self.in_trap = False

    def hear(self, line: Line) -> None:
        super().hear(line)
        if line.spoken and self.show.on_air:
            cast = self.show.contestants.items()
            self.recalled |= {seat for seat, one in cast if one.crimes in line.spoken}

    def emit(self, event: Event[Any]) -> None:
        super().emit(event)
        show = self.show
        match event:
            case ev.Encountered():
                self.in_trap = event.encounter == "trap"
                self.counts["traps"] += self.in_trap
            case ev.Hurt() if self.in_trap:
                self.in_trap = False
                self.counts["traps_that_hurt"] += event.lost > 0
            case ev.Rested() if event.who in show.contestants:
                self.actions["rest"] += 1  # with a tap or without
        if isinstance(event, ev.Encountered | ev.TurnEnded | ev.ClockStarted):
            self.idle.busy([s for s in show.cast if bets(show, s)], self.now, self.now)

    def ask(self, question: Question[Any, A]) -> A:
        answer = super().ask(question)
        if isinstance(question, ask.Act) and isinstance(answer, Move):
            self._note(question.seat, answer)
        return answer

    def spend(self, seats: Collection[int], seconds: float) -> None:
        self.idle.busy(seats, self.now, self.now + seconds)
        super().spend(seats, seconds)

    def _note(self, seat: int, move: Move) -> None:
        if move.do != "rest":  # Rests are counted as they happen.
            self.actions[move.do] += 1
        if move.do == "attack":
            self.weapons[move.item] += 1
        options = list(tactics.options(self.show, self.show.contestants[seat]))
        self.counts["close_actions"] += _close((worth, move.do) for worth, move in options)
        self.counts["close"] += _close((worth, self._kind(move)) for worth, move in options)

    def _kind(self, move: Move) -> str:
        """To stun, to set up and only to wound are different kinds of stunt."""
        if move.do != "stunt":
            return move.do
        show, stalker = self.show, self.show.stalkers[move.target]
        stat, _ = stat_and_kind(show, show.contestants[show.turn], move)
        does = stunt_effects(
            stunts.stunts_by_stat(show)[stat],
            stunts.can_stun(stalker),
            can_set_up(show, stalker),
        )
        return " ".join(["stunt", *does])

    def measures(self) -> dict[str, float]:
        cast = self.show.cast
        found = super().measures()
        found |= {
            "longest_idle": self.idle.worst(self.now),
            "longest_unasked": self.unasked.worst(self.now),
            "crimes_recalled": len(self.recalled) / len(cast),
            "close_choices": self.counts["close"] / max(1, self.show.turns),
            "close_actions": self.counts["close_actions"] / max(1, self.show.turns),
            "traps": self.counts["traps"],
            "traps_that_hurt": self.counts["traps_that_hurt"],
        }
        for group, counts in (("actions", self.actions), ("weapons", self.weapons)):
            found |= {f"{group}.{id}": n / counts.total() for id, n in counts.items() if n}
        return found
