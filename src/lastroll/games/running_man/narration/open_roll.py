"""A roll in words, from the moment that it lands until Luck has had its say."""

from collections import Counter
from collections.abc import Iterator

from lastroll.engine.display.story import Line, RollNote, Shot, Tone
from lastroll.engine.state import NOBODY
from lastroll.games.running_man.events import Rolled
from lastroll.games.running_man.rolls import TWO_D6, Check
from lastroll.games.running_man.setting import capital
from lastroll.games.running_man.state import Show
from lastroll.games.running_man.wording import outcome_text, roll_name, signed

_TONES: dict[str, Tone] = {"stalker": "bad", "damage": "bad", "heal": "good", "cache": "good"}


class OpenRoll:
    """One roll, with the Luck spent on it so far."""

    def __init__(self, rolled: Rolled, against: int, title: str) -> None:
        self.rolled = rolled
        self.against = against  # who else is in the picture
        self.title = title  # over the dice, on screen
        self.total = sum(rolled.faces)
        self.luck: Counter[str] = Counter()

    @property
    def shown(self) -> int:
        return self.total + self.rolled.penalty

    def move(self, points: int, by: str) -> None:
        self.total += points
        self.luck[by] += points

    def so_far(self, show: Show) -> object:
        """What the roll would mean if it stood."""
        rolled = self.rolled
        if rolled.target is not None:
            return Check(TWO_D6, 0, "", 0, rolled.target, rolled.penalty).outcome(self.total)
        charts = {"encounter": show.rules.encounter_chart, "cache": show.rules.cache_chart}
        return charts[rolled.why][self.total] if rolled.why in charts else self.total

    def line(self, show: Show, outcome: object, final: bool) -> Line:
        rolled, who = self.rolled, show.fighter(self.rolled.who)
        modifiers = [f"{signed(rolled.penalty)} penalty"] if rolled.penalty else []
        modifiers += [f"{signed(n)} Luck from {by}" for by, n in self.luck.items() if n]
        note = RollNote(
            who.name,
            roll_name(show.rules, rolled.why),
            rolled.sides,
            rolled.faces,
            self.shown,
            "" if rolled.target is None else f"{rolled.target} or under",
            ", ".join(modifiers),
            outcome_text(show.rules, rolled.why, outcome),
            rolled.typed,
        )
        pictured = (who.id,) if self.against in (NOBODY, who.id) else (who.id, self.against)
        shot = Shot(pictured, words=self.title, tone=self._tone(show, outcome))
        text = "".join(_sentence(note))
        return Line(text, "plain" if final else "rolling", who.seat, note, shot=shot)

    def _tone(self, show: Show, outcome: object) -> Tone:
        """What an outcome means for the contestants."""
        if isinstance(outcome, bool):
            return "good" if outcome == (self.rolled.who in show.contestants) else "bad"
        if found := show.rules.pack.encounters.get(str(outcome)):
            return _TONES.get(found.effect, "plain")
        return "good" if isinstance(outcome, str) else "plain"


def _sentence(note: RollNote) -> Iterator[str]:
    yield f"{note.who}, {note.why}: {' + '.join(map(str, note.faces))}"
    if note.typed:
        yield " (real dice)"
    if note.modifiers:
        yield f", {note.modifiers}"
    if note.modifiers or len(note.faces) > 1:
        yield f" = {note.total}"
    if note.target:
        yield f", needing {note.target}"
    only_repeats_total = note.outcome.startswith(f"{note.total} ")
    yield "." if only_repeats_total else f". {capital(note.outcome)}."
