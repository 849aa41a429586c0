"""What can be done beside play: making an agent, proposing an action, and the GM's edits."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from msgspec import Meta

from lastroll.engine.errors import Invalid
from lastroll.engine.questions import Aside, Need
from lastroll.engine.state import GM, NOBODY
from lastroll.engine.text import Name, Phrase
from lastroll.games.blaze_of_glory import events as ev
from lastroll.games.blaze_of_glory.events import Happening, Number
from lastroll.games.blaze_of_glory.pack import TITLE_LENGTH, Tag, Title
from lastroll.games.blaze_of_glory.questions import (
    SPREADS,
    Answer,
    NameOrBlank,
    Plan,
    Spread,
    check_gimmick,
    check_offered,
)
from lastroll.games.blaze_of_glory.rulebook import SIZES
from lastroll.games.blaze_of_glory.state import STATS, Mate, Operation, Proposal, Sizes, Stat

NEW = -1  # in an edit, a squadmate or a place to add
MOST_MATES = 60
MOST_PLACES = 30
MOST_IN_A_SCENE = 60  # progress, or beats


def resized(dice: Sizes, stat: int, sides: int) -> Sizes:
    sizes = list(dice)
    sizes[stat] = sides
    return sizes[0], sizes[1], sizes[2]


class Recruit(Answer, frozen=True):
    name: Name
    dice: Spread
    gimmick: Title


class MakeAgent(Aside[Operation, Recruit], frozen=True):
    kind = "agent"
    answer_type = Recruit

    again: bool = False

    def need(self, state: Operation) -> Need:
        return Need.OPTION if self.again else Need.REQUIRED

    def check(self, answer: Recruit, state: Operation) -> None:
        if answer.name.casefold() in self.names_taken(state):
            raise Invalid(f"This squad has a {answer.name} already. Pick another name.")
        check_gimmick(answer.gimmick, state, self.seat)

    def names_taken(self, state: Operation) -> set[str]:
        others = (state.agents.get(seat) for seat in state.seating.seats if seat != self.seat)
        return {one.name.casefold() for one in (*others, *state.squad) if one}

    def events(self, answer: Recruit, state: Operation) -> Sequence[Happening]:
        return [ev.AgentMade(self.seat, answer.name, SPREADS[answer.dice], answer.gimmick)]


class Feelings(Answer, frozen=True, kw_only=True):
    favourite: Name
    why_favourite: Phrase = ""
    least_favourite: Name
    why_least_favourite: Phrase = ""


class NameBonds(Aside[Operation, Feelings], frozen=True):
    """Asked of everyone in set-up, and left open to a latecomer."""

    kind = "bonds"
    answer_type = Feelings
    is_choice = False

    late: bool = False

    def need(self, state: Operation) -> Need:
        return Need.OPTION if self.late else Need.REQUIRED

    def check(self, answer: Feelings, state: Operation) -> None:
        names = answer.favourite.casefold(), answer.least_favourite.casefold()
        if names[0] == names[1]:
            raise Invalid("Your favourite and your least favourite must be two different people.")
        for agent in state.agents.values():
            if agent.name.casefold() in names:
                raise Invalid(f"{agent.name} is an agent. Name a squadmate whom nobody plays.")

    def events(self, answer: Feelings, state: Operation) -> Sequence[Happening]:
        names = [mate.name.casefold() for mate in state.squad]
        bonded = []
        for name, loves, why in (
            (answer.favourite, True, answer.why_favourite),
            (answer.least_favourite, False, answer.why_least_favourite),
        ):
            folded = name.casefold()
            if folded not in names:
                names.append(folded)
            bonded.append(ev.Bonded(self.seat, names.index(folded), name, loves, why))
        return bonded


class Propose(Aside[Operation, Plan], frozen=True):
    """A seat's newer proposal replaces one that is still waiting."""

    kind = "propose"
    answer_type = Plan

    def events(self, answer: Plan, state: Operation) -> Sequence[Happening]:
        return [ev.Proposed(Proposal(self.seat, STATS.index(answer.stat), answer.action))]


class LiftSpotlight(Aside[Operation, bool], frozen=True):
    kind = "lift_spotlight"
    answer_type = bool

    def events(self, answer: bool, state: Operation) -> Sequence[Happening]:
        return [ev.Spotlit(NOBODY)] if answer else []


class MateEdit(Answer, frozen=True):
    mate: int
    name: NameOrBlank = ""
    status: Literal["same", "fit", "wounded", "dead", "left_behind"] = "same"


class EditSquad(Aside[Operation, MateEdit], frozen=True):
    kind = "edit_squad"
    answer_type = MateEdit

    def check(self, answer: MateEdit, state: Operation) -> None:
        if not NEW <= answer.mate < len(state.squad):
            raise Invalid("There is no such squadmate.")
        if answer.mate == NEW and len(state.squad) >= MOST_MATES:
            raise Invalid(f"A squad holds {MOST_MATES} at most.")
        mate = Mate() if answer.mate == NEW else state.squad[answer.mate]
        if mate.status == "agent":
            raise Invalid(f"{mate.name} became an agent, and only a 1 can touch an agent.")
        if answer.name and answer.name.casefold() in state.names() - {mate.name.casefold()}:
            raise Invalid(f"This squad has had a {answer.name} already. Pick another name.")

    def events(self, answer: MateEdit, state: Operation) -> Sequence[Happening]:
        index = len(state.squad) if answer.mate == NEW else answer.mate
        mate = Mate() if answer.mate == NEW else state.squad[index]
        status = mate.status if answer.status == "same" else answer.status
        return [ev.MateEdited(index, answer.name or mate.name, status)]


class PlaceEdit(Answer, frozen=True):
    place: int
    name: Annotated[str, Meta(max_length=TITLE_LENGTH)] = ""
    danger: Phrase = ""
    tag: Tag = "terrain"  # of a new place
    remove: bool = False


class EditMap(Aside[Operation, PlaceEdit], frozen=True):
    kind = "edit_map"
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
    if not 0 <= place < len(state.places) or state.places[place].struck:
        raise Invalid("There is no such place on the map.")


class Note(Answer, frozen=True):
    place: int
    text: Phrase = ""


class NoteThreat(Aside[Operation, Note], frozen=True):
    kind = "note_threat"
    answer_type = Note

    def check(self, answer: Note, state: Operation) -> None:
        _check_place(answer.place, state)

    def events(self, answer: Note, state: Operation) -> Sequence[Happening]:
        return [ev.ThreatNoted(answer.place, answer.text)]


class DieEdit(Answer, frozen=True):
    agent: int
    stat: Stat
    sides: int


class EditDie(Aside[Operation, DieEdit], frozen=True):
    kind = "edit_die"
    answer_type = DieEdit

    def check(self, answer: DieEdit, state: Operation) -> None:
        if answer.agent not in state.roster:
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
    """The automatic GM's numbers that exist just now, each with the most that it may be."""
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
    kind = "edit_number"
    answer_type = NumberEdit

    def check(self, answer: NumberEdit, state: Operation) -> None:
        if answer.what not in numbers(state):
            raise Invalid("No scene is under way, so it has no numbers to change.")
        _, most = numbers(state)[answer.what]
        if not 0 <= answer.value <= most:
            raise Invalid(f"That number runs from 0 to {most}.")

    def events(self, answer: NumberEdit, state: Operation) -> Sequence[Happening]:
        return [ev.NumberEdited(answer.what, answer.value)]


def asides(state: Operation, seat: int) -> list[Aside[Operation, Any]]:
    if state.over:
        return []
    if seat == GM:
        return _gm_asides(state)
    if state.phase == "lobby":
        return [MakeAgent(seat, again=seat in state.agents)]
    if seat not in state.agents:
        # With nobody else left in play, the rules themselves wait for this agent.
        return [MakeAgent(seat)] if state.roster else []
    found: list[Aside[Operation, Any]] = []
    if seat in state.roster and state.agents[seat].alive:
        if state.phase == "play" and state.seating.human_gm and state.spotlit != seat:
            found.append(Propose(seat))
        if state.phase != "squad" and seat not in state.bonded and len(state.squad) < MOST_MATES:
            found.append(NameBonds(seat, late=True))
    return found


def _gm_asides(state: Operation) -> list[Aside[Operation, Any]]:
    found: list[Aside[Operation, Any]] = []
    person = state.seating.human_gm
    if person and state.spotlit != NOBODY:
        found.append(LiftSpotlight(GM))
    if person and state.places:
        found.append(NoteThreat(GM))
    if state.phase == "play":
        found += [EditSquad(GM), EditMap(GM)]
        if state.roster:
            found.append(EditDie(GM))
        if not person or state.scene:
            found.append(EditNumber(GM))
    return found
