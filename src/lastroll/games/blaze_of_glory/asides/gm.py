"""The GM's edits: what may be changed by hand, and the events that change it."""

from collections.abc import Sequence
from typing import Literal

from lastroll.engine.errors import Invalid
from lastroll.engine.questions import Aside
from lastroll.engine.state import NOBODY
from lastroll.engine.text import Phrase
from lastroll.games.blaze_of_glory import events as ev
from lastroll.games.blaze_of_glory.events import Happening, Number
from lastroll.games.blaze_of_glory.pack import Tag
from lastroll.games.blaze_of_glory.questions import (
    Answer,
    NameOrBlank,
    TitleOrBlank,
    check_name,
    check_offered,
)
from lastroll.games.blaze_of_glory.rulebook import SIZES
from lastroll.games.blaze_of_glory.state import STATS, Mate, Operation, Stat, resized

NEW = -1  # in an edit, a squadmate or a place to add
MOST_MATES = 60
MOST_PLACES = 30
MOST_IN_A_SCENE = 60  # progress, or beats


class MateEdit(Answer, frozen=True):
    mate: int
    name: NameOrBlank = ""
    status: Literal["same", "fit", "wounded", "dead", "left_behind"] = "same"


class EditSquad(Aside[Operation, MateEdit], frozen=True):
    kind = "edit-squad"
    answer_type = MateEdit

    mates: tuple[int, ...]  # those who have not become agents

    def check(self, answer: MateEdit, state: Operation) -> None:
        if not NEW <= answer.mate < len(state.squad):
            raise Invalid("There is no such squadmate.")
        if answer.mate == NEW and len(state.squad) >= MOST_MATES:
            raise Invalid(f"A squad holds {MOST_MATES} at most.")
        mate = Mate() if answer.mate == NEW else state.squad[answer.mate]
        if mate.status == "agent":
            raise Invalid(f"{mate.name} became an agent, and only a 1 can touch an agent.")
        check_name(answer.name, state.names_taken(besides=mate.name))

    def events(self, answer: MateEdit, state: Operation) -> Sequence[Happening]:
        index = len(state.squad) if answer.mate == NEW else answer.mate
        mate = Mate() if answer.mate == NEW else state.squad[index]
        status = mate.status if answer.status == "same" else answer.status
        return [ev.MateEdited(index, answer.name or mate.name, status)]


class PlaceEdit(Answer, frozen=True):
    place: int
    name: TitleOrBlank = ""
    danger: Phrase = ""
    tag: Tag = "terrain"  # of a new place
    remove: bool = False


class EditMap(Aside[Operation, PlaceEdit], frozen=True):
    kind = "edit-map"
    answer_type = PlaceEdit

    def check(self, answer: PlaceEdit, state: Operation) -> None:
        if answer.place != NEW:
            _check_place(answer.place, state)
            spare = state.places[answer.place].role == "route" and answer.place not in state.route
            if answer.remove and not spare:
                raise Invalid("Only a place on the route that is still ahead can be removed.")
        elif not answer.name or answer.remove:
            raise Invalid("Give the new place a name, or pick a place to change.")
        elif len(state.places) >= MOST_PLACES:
            raise Invalid(f"A map holds {MOST_PLACES} places at most.")

    def events(self, answer: PlaceEdit, state: Operation) -> Sequence[Happening]:
        if answer.place == NEW:
            return [ev.PlaceAdded(answer.name, answer.danger, answer.tag)]
        place = state.places[answer.place]
        name, danger = answer.name or place.name, answer.danger or place.danger
        return [ev.PlaceEdited(answer.place, name, danger, answer.remove)]


def _check_place(place: int, state: Operation) -> None:
    if place not in state.on_map():
        raise Invalid("There is no such place on the map.")


class Note(Answer, frozen=True):
    place: int
    text: Phrase = ""


class NoteThreat(Aside[Operation, Note], frozen=True):
    kind = "note-threat"
    answer_type = Note

    places: tuple[int, ...]

    def check(self, answer: Note, state: Operation) -> None:
        _check_place(answer.place, state)

    def events(self, answer: Note, state: Operation) -> Sequence[Happening]:
        return [ev.ThreatNoted(answer.place, answer.text)]


class DieEdit(Answer, frozen=True):
    agent: int
    stat: Stat
    sides: int


class EditDie(Aside[Operation, DieEdit], frozen=True):
    kind = "edit-die"
    answer_type = DieEdit

    seats: tuple[int, ...]

    def check(self, answer: DieEdit, state: Operation) -> None:
        if answer.agent not in self.seats:
            raise Invalid("Nobody is playing in that seat.")
        check_offered(answer.sides, SIZES)

    def events(self, answer: DieEdit, state: Operation) -> Sequence[Happening]:
        stat = STATS.index(answer.stat)
        dice = resized(state.agents[answer.agent].dice, stat, answer.sides)
        return [ev.DieEdited(answer.agent, stat, dice)]


class NumberEdit(Answer, frozen=True):
    what: Number
    value: int


def numbers(state: Operation) -> dict[Number, tuple[int, int]]:
    """The automatic GM's numbers that exist just now: each one's value, and its most."""
    auto = state.rules.auto
    found: dict[Number, tuple[int, int]] = {
        "threat": (state.threat, auto.most_threat),
        "weak_spots": (state.weak_spots, auto.most_weak_spots),
        "kit": (len(state.kit), auto.most_kit),
    }
    if scene := state.scene:
        found["progress"] = scene.progress, MOST_IN_A_SCENE
        found["needed"] = scene.needed, MOST_IN_A_SCENE
        found["beats_left"] = scene.beats_left, MOST_IN_A_SCENE
    return found


class EditNumber(Aside[Operation, NumberEdit], frozen=True):
    kind = "edit-number"
    answer_type = NumberEdit

    def check(self, answer: NumberEdit, state: Operation) -> None:
        if answer.what not in numbers(state):
            raise Invalid("No scene is under way, so it has no numbers to change.")
        _, most = numbers(state)[answer.what]
        if not 0 <= answer.value <= most:
            raise Invalid(f"That number runs from 0 to {most}.")

    def events(self, answer: NumberEdit, state: Operation) -> Sequence[Happening]:
        return [ev.NumberEdited(answer.what, answer.value)]


class LiftSpotlight(Aside[Operation, bool], frozen=True):
    kind = "lift-spotlight"
    answer_type = bool

    def events(self, answer: bool, state: Operation) -> Sequence[Happening]:
        return [ev.Spotlit(NOBODY)] if answer else []


class CueUp(Aside[Operation, str], frozen=True):
    """What the automatic GM would do here, for a person to use or to ignore."""

    kind = "cue-up"
    answer_type = str

    cues: tuple[str, ...]

    def check(self, answer: str, state: Operation) -> None:
        check_offered(answer, self.cues)

    def events(self, answer: str, state: Operation) -> Sequence[Happening]:
        return [ev.Cued(answer)]


GmAside = EditSquad | EditMap | NoteThreat | EditDie | EditNumber | LiftSpotlight | CueUp
