"""The exact driver: it follows every way that the dice can fall."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, partial
from math import lcm
from typing import Any, Generic, TypeVar

from lastroll.engine.dice import Roll, Throw
from lastroll.engine.errors import TooLarge
from lastroll.engine.play import Play, Q
from lastroll.engine.questions import A, Bot, Question
from lastroll.engine.state import Event, S, Snapshots, State

R = TypeVar("R", bound=Hashable)
H = TypeVar("H", bound=Hashable)
Bots = Mapping[int, Bot[Any]]

MOST_WORK = 2_000_000  # sums: about a second
MOST_BITS = 6900  # Python will not print the product of two longer denominators
TOO_MANY = "The dice can fall in too many ways to follow. Ask about fewer rounds."


@lru_cache(maxsize=4096)
def _forks(roll: Roll) -> list[tuple[Throw, int]]:
    """One throw for each outcome of a roll, with the number of ways to get that outcome."""
    forks: dict[Hashable, tuple[Throw, int]] = {}
    for throw, ways in zip(roll.dice.throws, roll.dice.ways.values(), strict=True):
        outcome = roll.outcome(throw.total)
        first, so_far = forks.get(outcome, (throw, 0))
        forks[outcome] = first, so_far + ways
    return list(forks.values())


def outcome_chances(roll: Roll) -> dict[Hashable, Fraction]:
    """The chance of each outcome of one roll."""
    out_of = roll.dice.sides**roll.dice.count
    return {roll.outcome(throw.total): Fraction(ways, out_of) for throw, ways in _forks(roll)}


@dataclass
class _Branch:
    """One run of a step. It follows `path`, then takes first forks and notes the others.

    Everyone passes in a window, and bots must not use chance: the dice are all that branches.
    """

    state: State
    bots: Bots
    path: list[int]
    untried: list[list[int]]
    depth: int = 0
    ways: int = 1
    out_of: int = 1

    def emit(self, event: Event[Any]) -> None:
        event.apply(self.state)

    def roll(self, roll: Roll) -> Throw:
        forks = _forks(roll)
        if self.depth == len(self.path):
            self.untried += ([*self.path, fork] for fork in range(1, len(forks)))
            self.path.append(0)
        throw, ways = forks[self.path[self.depth]]
        self.depth += 1
        self.ways *= ways
        self.out_of *= roll.dice.sides**roll.dice.count
        return throw

    def ask(self, question: Question[Any, A]) -> A:
        answer: A = self.bots[question.seat].answer(question, self.state)
        return answer

    def ask_any(self, questions: Sequence[Q]) -> tuple[Q, Any] | None:
        for question in questions:
            if not question.passable:
                return question, self.ask(question)
        return None

    def clock(self) -> float:
        return 0.0


def _branches(
    fresh: Callable[[], S], step: Callable[[S, Play], R], bots: Bots
) -> Iterator[tuple[R, int, int]]:
    """Every way that a step can go: what it returned, and in how many ways out of how many."""
    untried: list[list[int]] = [[]]
    while untried:
        state = fresh()
        branch = _Branch(state, bots, untried.pop(), untried)
        result = step(state, branch)
        yield result, branch.ways, branch.out_of


def chances(state: S, step: Callable[[S, Play], R], bots: Bots | None = None) -> dict[R, Fraction]:
    """The exact chance of each value that `step` can return. The state is left alone."""
    snapshots = Snapshots(state)
    frozen = snapshots.freeze(state)
    found = list(_branches(partial(snapshots.thaw, frozen), step, bots or {}))
    common = lcm(*{out_of for _, _, out_of in found})
    merged: dict[R, int] = defaultdict(int)
    for result, ways, out_of in found:
        merged[result] += ways * (common // out_of)
    return {result: Fraction(ways, common) for result, ways in merged.items()}


class Distribution(Generic[H]):
    """Where one position can be after many steps. Equal positions merge at each step's end.

    Chances are whole numbers of ways over one denominator, so that no step reduces a fraction.
    """

    def __init__(self, start: H) -> None:
        self.ways = {start: 1}  # the futures that have not ended
        self.out_of = 1
        self._work = 0

    def advance(self, odds: Mapping[R, Fraction], move: Callable[[H, R], H | None]) -> int:
        """Take a step whose results have these `odds`, and give the ways in which it is the last.

        `move` gives the position that a result leads to, or None if it ends that future.
        """
        self._work += len(self.ways) * len(odds)
        if self._work > MOST_WORK or self.out_of.bit_length() > MOST_BITS:
            raise TooLarge(TOO_MANY)
        common = lcm(*[chance.denominator for chance in odds.values()])
        reached: dict[Any, int] = defaultdict(int)
        for result, chance in odds.items():
            weight = chance.numerator * common // chance.denominator
            for position, ways in self.ways.items():
                reached[move(position, result)] += ways * weight
        self.ways, self.out_of = reached, self.out_of * common
        return reached.pop(None, 0)
