"""What can be done beside play: making an agent, naming bonds late, proposing an action."""

from collections.abc import Sequence
from typing import Self

from lastroll.engine.errors import Invalid
from lastroll.engine.questions import Aside, Need
from lastroll.engine.text import Name, Phrase, name_key
from lastroll.games.blaze_of_glory import events as ev
from lastroll.games.blaze_of_glory import questions as ask
from lastroll.games.blaze_of_glory.events import Happening
from lastroll.games.blaze_of_glory.pack import Title
from lastroll.games.blaze_of_glory.state import STATS, Operation, Proposal
from lastroll.games.blaze_of_glory.veterans import Feeling, Veteran, flying_again, veteran_of


class Recruit(ask.Answer, frozen=True):
    name: Name
    dice: ask.Spread
    gimmick: Title


class MakeAgent(Aside[Operation, Recruit], frozen=True):
    kind = "agent"
    answer_type = Recruit

    again: bool = False

    def need(self, state: Operation) -> Need:
        return Need.OPTION if self.again else Need.REQUIRED

    def check(self, answer: Recruit, state: Operation) -> None:
        ask.check_name(answer.name, self.names_taken(state))
        ask.check_gimmick(answer.gimmick, state, self.seat)

    def names_taken(self, state: Operation) -> set[str]:
        """The `name_key` of everybody else. A player with no agent yet counts by their own name."""
        names = [one.name for one in state.squad] + [one.name for one in state.fallen]
        for seat, name in zip(state.seating.seats, state.seating.names, strict=True):
            if seat != self.seat:
                names.append(state.agents[seat].name if seat in state.agents else name)
        made = state.agents.get(self.seat)
        taken = {*map(name_key, names), *state.rules.own_names}
        return taken - {name_key(made.name) if made else ""}

    def events(self, answer: Recruit, state: Operation) -> Sequence[Happening]:
        return [ev.AgentMade(self.seat, answer.name, ask.SPREADS[answer.dice], answer.gimmick)]


class FlyAgain(Aside[Operation, bool], frozen=True):
    """Our addition: an agent who came home goes out again, with the dice that they came home on."""

    kind = "come-back"
    answer_type = bool

    veteran: Veteran

    def need(self, state: Operation) -> Need:
        return Need.OPTION if self.seat in state.agents else Need.MATTERS

    def check(self, yes: bool, state: Operation) -> None:
        if not yes:
            raise Invalid("Send true to fly again, or else make a new agent.")

    def events(self, yes: bool, state: Operation) -> Sequence[Happening]:
        was = self.veteran
        return [ev.AgentMade(self.seat, was.name, was.dice, was.gimmick, was.missions)]


def comebacks(state: Operation, seat: int) -> list[FlyAgain]:
    """None for a veteran who is in already, or whose name somebody else has taken."""
    was = veteran_of(state, seat)
    if (
        not was
        or flying_again(state, seat)
        or name_key(was.name) in MakeAgent(seat).names_taken(state)
    ):
        return []
    return [FlyAgain(seat, was)]


class Feelings(ask.Answer, frozen=True, kw_only=True):
    favourite: Name
    why_favourite: Phrase = ""
    least_favourite: Name
    why_least_favourite: Phrase = ""

    @classmethod
    def of(cls, loved: Feeling, hated: Feeling) -> Self:
        return cls(
            favourite=loved.mate,
            why_favourite=loved.why,
            least_favourite=hated.mate,
            why_least_favourite=hated.why,
        )


class NameBonds(Aside[Operation, Feelings], frozen=True):
    """Asked of everyone in set-up, and left open to a latecomer."""

    kind = "bonds"
    answer_type = Feelings
    is_choice = False
    patience = ask.TIME_TO_TALK

    late: bool = False

    def need(self, state: Operation) -> Need:
        return Need.OPTION if self.late else Need.REQUIRED

    def check(self, answer: Feelings, state: Operation) -> None:
        names = name_key(answer.favourite), name_key(answer.least_favourite)
        if names[0] == names[1]:
            raise Invalid("Your favourite and your least favourite must be two different people.")
        for agent in state.agents.values():
            if name_key(agent.name) in names:
                raise Invalid(
                    f"{agent.name} is an agent. Name a living squadmate whom nobody plays."
                )
        taken = self.names_taken(state)
        for name in (answer.favourite, answer.least_favourite):
            if name_key(name) in taken:
                raise Invalid(f"{name} cannot be named now. Name a living squadmate, or a new one.")

    def names_taken(self, state: Operation) -> set[str]:
        return state.names_taken() - {name_key(state.squad[mate].name) for mate in state.living}

    def kept(self, state: Operation) -> tuple[Feeling | None, Feeling | None]:
        """A veteran's favourite and least favourite, if they came home and can still be named."""
        if not (was := flying_again(state, self.seat)):
            return None, None
        taken = self.names_taken(state)

        def still(felt: Feeling | None) -> Feeling | None:
            if not felt or name_key(felt.mate) in taken:
                return None
            taken.add(name_key(felt.mate))
            return felt

        return still(was.favourite), still(was.least_favourite)

    def events(self, answer: Feelings, state: Operation) -> Sequence[Happening]:
        names = [name_key(mate.name) for mate in state.squad]
        bonded = []
        for name, loves, why in (
            (answer.favourite, True, answer.why_favourite),
            (answer.least_favourite, False, answer.why_least_favourite),
        ):
            folded = name_key(name)
            if folded not in names:
                names.append(folded)
            bonded.append(ev.Bonded(self.seat, names.index(folded), name, loves, why))
        return bonded


class Propose(Aside[Operation, ask.Plan], frozen=True):
    """A seat's newer proposal replaces one that is still waiting."""

    kind = "propose"
    answer_type = ask.Plan

    def events(self, answer: ask.Plan, state: Operation) -> Sequence[Happening]:
        return [ev.Proposed(Proposal(self.seat, STATS.index(answer.stat), answer.action))]


PlayerAside = MakeAgent | FlyAgain | NameBonds | Propose
