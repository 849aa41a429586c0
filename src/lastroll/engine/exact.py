"""The exact driver: it follows every way that the dice can fall."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from operator import methodcaller
from typing import Any, TypeVar

from lastroll.engine.dice import Roll, Throw
from lastroll.engine.play import Play, Q
from lastroll.engine.questions import A, Bot, Question
from lastroll.engine.state import S, Snapshots, State

R = TypeVar("R", bound=Hashable)
Bots = Mapping[int, Bot[Any]]


@lru_cache(maxsize=4096)
def _forks(roll: Roll) -> list[tuple[Throw, int]]:
    """One throw for each outcome of a roll, with the number of ways to get that outcome."""
    forks: dict[Hashable, tuple[Throw, int]] = {}
    for throw, ways in zip(roll.dice.throws, roll.dice.ways.values(), strict=True):
        outcome = roll.outcome(throw.total)
        first, so_far = forks.get(outcome, (throw, 0))
        forks[outcome] = first, so_far + ways
    return list(forks.values())


class _Branch:
    """One run of a step. It follows `path`, then takes first forks and notes the others.

    Everyone passes in a window, and bots must not use chance: the dice are all that branches.
    """

    def __init__(self, state: State, bots: Bots, path: list[int], untried: list[list[int]]) -> None:
        self.state = state
        self.bots = bots
        self.emit = methodcaller("apply", state)
        self.path = path
        self.untried = untried
        self.depth = 0
        self.ways = self.out_of = 1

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


def branches(
    fresh: Callable[[], S], step: Callable[[S, Play], R], bots: Bots
) -> Iterator[tuple[S, R, int, int]]:
    """Every way that a step can go: the state after, what it returned, and ways out of how many."""
    untried: list[list[int]] = [[]]
    while untried:
        state = fresh()
        branch = _Branch(state, bots, untried.pop(), untried)
        result = step(state, branch)
        yield state, result, branch.ways, branch.out_of


def chances(state: S, step: Callable[[S, Play], R], bots: Bots | None = None) -> dict[R, Fraction]:
    """The exact chance of each value that `step` can return. The state is left alone."""
    snapshots = Snapshots(state)
    frozen = snapshots.freeze(state)
    found: dict[R, Fraction] = defaultdict(Fraction)
    for _, result, ways, out_of in branches(lambda: snapshots.thaw(frozen), step, bots or {}):
        found[result] += Fraction(ways, out_of)
    return dict(found)
