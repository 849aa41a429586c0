"""What the narrator remembers between events, and lines dealt from the pack's decks."""

from collections import Counter
from collections.abc import Iterator

from lastroll.engine.display.story import Line, Narrator, Tone
from lastroll.engine.state import NOBODY, Round
from lastroll.games.blaze_of_glory import wording
from lastroll.games.blaze_of_glory.events import Approached
from lastroll.games.blaze_of_glory.rulebook import Outcome
from lastroll.games.blaze_of_glory.state import Beat, Operation

Lines = Iterator[Line]


class Memory(Narrator[Operation]):
    """The narrator's memory and voice: the action under way, and what has been said so far."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.names: dict[int, str] = {}  # of the agents in play, by seat
        self.beat: Beat | None = None
        self.actor = NOBODY
        self.why = ""  # what the actor's roll is for
        self.outcome: Outcome | None = None
        self.alone = False  # it has said that no squadmates are left
        self.quoted: set[int | None] = set()  # the bonds whose words have been told
        self.plans: dict[int, Approached] = {}  # in this beat, by seat
        self.results: set[str] = set()  # the parts of its situation that have been told
        self.round: Round | None = None
        self.said_of: dict[int, str] = {}  # the last words typed about each squadmate
        self.said_by: dict[str, str] = {}  # the agent who said each thing that was typed
        self.recalled: set[str] = set()
        self._passes: Counter[str] = Counter()  # through each deck

    def voice(self, deck: str, state: Operation, **values: str) -> str:
        """A line from a deck under the pack's `[voice]`."""
        return self._deal(deck, getattr(state.rules.pack.voice, deck), state, values)

    def telling(self, deck: str, state: Operation, **values: str) -> str:
        """A line from a deck under `[telling]`, or "" if the pack has none."""
        return self._deal(f"telling.{deck}", getattr(state.rules.pack.telling, deck), state, values)

    def _deal(
        self, deck: str, lines: tuple[str, ...], state: Operation, values: dict[str, str]
    ) -> str:
        """A line of the pack's. None comes twice until its whole deck has been heard."""
        while lines and not (line := self.fresh(f"{deck}/{self._passes[deck]}", lines)):
            self._passes[deck] += 1
        values = {"agent": self.names.get(self.actor, ""), **values}
        return wording.say(line, state, **values) if lines else ""


def told(
    words: str, sums: str = "", tone: Tone = "plain", seat: int = NOBODY, moment: int = 0
) -> Line:
    """Words that the GM says aloud, and after them any numbers, which are only shown."""
    return Line(wording.sentences(words, sums), tone, seat, moment=moment, said=words)
