"""Handing out awards, so that everybody gets one and nobody gets them all."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import cycle

from lastroll.engine.display.story import Award

MOST_EACH = 2


def contest(title: str, scores: Mapping[int, float], text: Callable[[int], str]) -> list[Award]:
    """The award as each seat with the top score would get it. A score of 0 wins nothing."""
    top = max(scores.values(), default=0)
    return [Award(seat, title, text(seat)) for seat, score in scores.items() if score == top > 0]


def hand_out(
    contests: Sequence[Sequence[Award]], facts: Mapping[int, str], consolations: Iterable[str]
) -> tuple[Award, ...]:
    """One winner for each contest that has any, best first. A tie goes to whoever has fewest.

    A seat in `facts` that is left with nothing gets a consolation's title for its fact.
    """
    won: dict[int, Award] = {}
    held: Counter[int] = Counter()
    for most in range(1, MOST_EACH + 1):  # First awards go round before any second ones.
        for at, tied in enumerate(contests):
            award = next((each for each in tied if held[each.seat] < most), None)
            if award and at not in won:
                won[at] = award
                held[award.seat] += 1
    left_out = zip((seat for seat in facts if not held[seat]), cycle(consolations))
    consoled = (Award(seat, title, facts[seat]) for seat, title in left_out)
    return (*(won[at] for at in sorted(won)), *consoled)
