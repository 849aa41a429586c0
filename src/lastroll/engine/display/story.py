"""The story as it is told. Pages, the terminal and the recap all show the same lines."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Any, Generic, Literal

from msgspec import Struct

from lastroll.engine.past import NO_PAST
from lastroll.engine.state import NOBODY, S

# voice: the GM speaks. scene: a heading. table: table business, not story.
# rolling: dice that are on show but may still change; a later line gives the result.
Tone = Literal["plain", "voice", "scene", "good", "bad", "luck", "death", "table", "rolling"]


class RollNote(Struct, frozen=True, omit_defaults=True, gc=False):
    """A roll with its meaning."""

    who: str
    why: str
    sides: int
    faces: tuple[int, ...]
    total: int  # after modifiers
    target: str = ""
    modifiers: str = ""
    outcome: str = ""
    typed: bool = False


class Card(Struct, frozen=True, omit_defaults=True, gc=False):
    """A moment that takes over the screen."""

    style: Literal["entrance", "death", "scene", "triumph"]
    title: str
    text: str = ""
    emblem: str = ""
    kicker: str = ""  # the small line above the title


class Shot(Struct, frozen=True, omit_defaults=True, gc=False):
    """How a line is put on screen, where its text and seat will not do."""

    who: tuple[int, ...] = ()  # is in the picture, by the game's own ids: first, whom it befell
    result: str = ""  # in a word or two, shown large in place of the text
    sums: str = ""  # shown small
    words: str = ""  # a shorter text
    cause: str = ""  # stands for the words of all, where several have a result at once
    tone: Tone = "plain"  # of dice: what they mean for the players
    unseen: bool = False  # It is left to the written story.


class Line(Struct, frozen=True, omit_defaults=True, gc=False):
    """One public sentence or two. A line never holds a secret."""

    text: str
    tone: Tone = "plain"
    seat: int = NOBODY  # whom it happened to, or whose roll it is
    roll: RollNote | None = None
    card: Card | None = None
    moment: int = 0  # from 1 to 10, its claim to be one of the best moments
    said: str = ""  # the part of its text that the GM says aloud, if its tone is not `voice`
    shot: Shot = Shot()

    @property
    def who(self) -> tuple[int, ...]:
        return self.shot.who or ((self.seat,) if self.seat >= 0 else ())

    @property
    def subject(self) -> int:
        return self.who[0] if self.who else NOBODY

    @property
    def shown(self) -> str:
        """What a screen shows of it, beside any caption of what is said."""
        return self.shot.words or self.text.replace(self.spoken, "").strip()

    @property
    def spoken(self) -> str:
        """What the GM says aloud, which is nothing for sums and table business."""
        return self.text if self.tone == "voice" else self.said


class Award(Struct, frozen=True):
    """A prize for something that a player really did. `text` says what, without their name."""

    seat: int
    title: str
    text: str


class Ending(Struct, frozen=True):
    """How a game came out. `winners` are seats, and `fates` has a sentence for each character."""

    title: str
    text: str
    winners: tuple[int, ...]
    fates: tuple[str, ...]
    whose: tuple[int, ...] = ()  # for each fate, if the game says, its seat or else NOBODY
    awards: tuple[Award, ...] = ()  # best first

    def of(self, seat: int, name: str) -> str:
        """The last of a seat's fates, as it reads under their name, which it need not repeat."""
        by_seat = dict(zip(self.whose, self.fates, strict=False))
        by_name = (fate for fate in self.fates if fate.startswith(f"{name} "))
        fate = by_seat.get(seat) or next(by_name, "Won." if seat in self.winners else "")
        rest = fate.removeprefix(f"{name} ")
        return fate if rest == fate else rest[:1].upper() + rest[1:]


class Narrator(Generic[S]):
    """Turns each event, in order, into lines. Its seed and its past settle their words."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.past = NO_PAST
        self.dealt: set[str] = set()  # of the game's stock, for the crew to remember
        self._unheard: dict[str, list[str]] = {}

    def tell(self, event: Any, state: S, /) -> Iterable[Line]:
        """The lines for an event that has just been applied to `state`."""
        raise NotImplementedError

    def fresh(self, deck: str, lines: Sequence[str]) -> str:
        """A line from the deck that this game has not heard, or "" once all are used.

        Those that the crew has never heard come first, and then those heard longest ago.
        """
        if line := self.upcoming(deck, lines):
            self.dealt.add(self._unheard[deck].pop())
        return line

    def upcoming(self, deck: str, lines: Sequence[str]) -> str:
        """What `fresh` would give."""
        if deck not in self._unheard:
            shuffled = Random(f"{self.seed}/{deck}").sample(lines, len(lines))
            self._unheard[deck] = sorted(shuffled, key=self.past.last_heard, reverse=True)
        return self._unheard[deck][-1] if self._unheard[deck] else ""
