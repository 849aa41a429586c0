"""Bots. Each question goes to the method that is named for its kind."""

from collections.abc import Sequence
from functools import cache, lru_cache
from sys import intern
from typing import Any, TypeVar

from lastroll.engine.questions import Bot, Question
from lastroll.games.blaze_of_glory import asides as aside
from lastroll.games.blaze_of_glory import edits
from lastroll.games.blaze_of_glory import questions as ask
from lastroll.games.blaze_of_glory.events import Call
from lastroll.games.blaze_of_glory.odds import SteppingTheRolledDie, prospects
from lastroll.games.blaze_of_glory.pack import LANES
from lastroll.games.blaze_of_glory.rules.beats import at_stake, is_fatal, payoff
from lastroll.games.blaze_of_glory.state import (
    NO_ONE,
    NOWHERE,
    STATS,
    Beat,
    Operation,
    Opportunity,
    Scene,
    Stat,
)

T = TypeVar("T")
SPREADS = tuple(ask.SPREADS)


@lru_cache(maxsize=256)
def _lanes(seats: tuple[int, ...]) -> dict[int, int]:
    lanes: dict[int, int] = {}
    for seat in seats:
        lane = seat % LANES
        while lane in lanes.values():
            lane = (lane + 1) % LANES
        lanes[seat] = lane
    return lanes


def own_lane(options: Sequence[T], state: Operation, seat: int) -> Sequence[T]:
    """The share of a list that is suggested to this seat and to no other."""
    return options[_lanes(state.seating.seats).get(seat, 0) :: LANES] or options


@cache
def _method(kind: str) -> str:
    """Each kind of question is answered by the method of that name."""
    return intern(kind.replace("-", "_"))


class RandomBot(SteppingTheRolledDie):
    """Any approach, no Kit and no gimmick. It steps down the die just rolled."""

    def answer(self, question: Question[Operation, Any], state: Operation) -> Any:
        return getattr(self, _method(question.kind))(question, state)

    def stat(self, state: Operation, seat: int) -> Stat:
        return self.any_of(STATS)

    def _free(self, options: Sequence[str], taken: set[str], state: Operation, seat: int) -> str:
        """One of `options` that is not taken, from this seat's lane if that has any."""
        lane = own_lane(options, state, seat)
        if (first := self.any_of(lane)).casefold() not in taken:  # it nearly always is free
            return first
        for pool in (lane, options):
            if free := [option for option in pool if option.casefold() not in taken]:
                return self.any_of(free)
        return f"Number {len(taken) + 1}"

    def _gimmick(self, state: Operation, seat: int) -> str:
        # Those of the last few dead are left alone too, while the pack has others.
        taken = {agent.gimmick.casefold() for agent in state.agents.values()}
        for blaze in state.fallen[-LANES:]:
            taken.add(blaze.gimmick.casefold())
        return self._free(state.rules.ideas.gimmicks, taken, state, seat)

    def agent(self, question: aside.MakeAgent, state: Operation) -> aside.Recruit:
        seat = question.seat
        if made := state.agents.get(seat):
            spread = next(spread for spread in SPREADS if ask.SPREADS[spread] == made.dice)
            return aside.Recruit(made.name, spread, made.gimmick)
        seating, taken = state.seating, question.names_taken(state)
        earlier = seating.names[: seating.seats.index(seat)]
        name = seating.name(seat)
        if name.casefold() in taken or name.casefold() in map(str.casefold, earlier):
            taken.update(map(str.casefold, seating.names))
            name = self._free(state.rules.ideas.names, taken, state, seat)
        return aside.Recruit(name, self.any_of(SPREADS), self._gimmick(state, seat))

    def bonds(self, question: aside.NameBonds, state: Operation) -> aside.Feelings:
        ideas, seat = state.rules.ideas, question.seat
        taken = state.names()
        taken.update(map(str.casefold, state.seating.names))
        favourite = self._free(ideas.names, taken, state, seat)
        taken.add(favourite.casefold())
        return aside.Feelings(
            favourite=favourite,
            why_favourite=self.any_of(own_lane(ideas.loved, state, seat)),
            least_favourite=self._free(ideas.names, taken, state, seat),
            why_least_favourite=self.any_of(own_lane(ideas.hated, state, seat)),
        )

    def vote(self, question: ask.Vote, state: Operation) -> int:
        return self.any_of(question.options)

    def place(self, question: ask.DescribePlace, state: Operation) -> ask.Rumour:
        place = self.any_of(own_lane(state.rules.places, state, question.seat))
        return ask.Rumour(place.name, place.danger, place.tag)

    def approach(self, question: ask.Approach, state: Operation) -> ask.Move:
        return self.stat(state, question.seat)

    def act(self, question: ask.Act | aside.Propose, state: Operation) -> ask.Plan:
        stat = self.stat(state, question.seat)
        return ask.Plan(stat, self.any_of(getattr(state.rules.ideas, stat)))

    propose = act
    step_down = SteppingTheRolledDie.answer

    def opportunity(self, question: ask.Seize, state: Operation) -> Opportunity:
        return self.any_of(question.options)

    def speak_up(self, question: ask.SpeakUp, state: Operation) -> bool:
        return True

    def last_words(self, question: ask.LastWords, state: Operation) -> ask.Farewell:
        lines = state.rules.ideas.last_words
        spoken = [blaze.words for blaze in state.fallen]
        return ask.Farewell("", self.any_of([one for one in lines if one not in spoken] or lines))

    def successor(self, options: tuple[int, ...], state: Operation) -> int:
        return self.any_of(options)

    def take_over(self, question: ask.TakeOver, state: Operation) -> ask.Successor:
        mate = self.successor(question.options, state)
        return ask.Successor(self.any_of(SPREADS), self._gimmick(state, question.seat), mate)


class Largest(RandomBot):
    """Always the largest die: the longest life, and the most failures."""

    def stat(self, state: Operation, seat: int) -> Stat:
        dice = state.agents[seat].dice
        return STATS[dice.index(max(dice))]


class Smallest(RandomBot):
    """Always the smallest die: sure to succeed, and soon dead."""

    def stat(self, state: Operation, seat: int) -> Stat:
        dice = state.agents[seat].dice
        return STATS[dice.index(min(dice))]


# What the veteran thinks things are worth, in squadmates brought home.
WORTH_OF_OBJECTIVE = 3.0
WORTH = {"wound": 0.15, "threat": 0.2, "kit": 0.12, "gimmick": 0.12}
BEST_FIRST: tuple[Opportunity, ...] = ("shortcut", "weak_spot", "information", "equipment", "ally")
# The progress that it expects of a later beat, as the chance of at least 0, 1, 2, 3 and 4.
LATER_BEAT = (1.0, 0.88, 0.62, 0.14, 0.14)


@cache
def _chance_of(progress: int, beats: int) -> float:
    """Roughly the chance of this much progress in this many later beats."""
    if progress <= 0 or beats <= 0:
        return float(progress <= 0)
    exactly = zip(LATER_BEAT, (*LATER_BEAT[1:], 0.0), strict=True)
    return sum(
        (at_least - more) * _chance_of(progress - gain, beats - 1)
        for gain, (at_least, more) in enumerate(exactly)
    )


class Veteran(RandomBot):
    """Weighs progress against lives, and spends Kit and its gimmick. It can also be the GM."""

    def approach(self, question: ask.Approach, state: Operation) -> ask.Move:
        beat, scene, agent = question.beat, state.scene, state.agents[question.seat]
        assert scene is not None
        worth: dict[ask.Move, float] = {}
        for stat in range(3):
            worth[STATS[stat]] = _worth_of_roll(state, scene, beat, stat, False)
            if ask.can_boost(state, beat, stat):
                worth[ask.WITH_KIT[stat]] = _worth_of_roll(state, scene, beat, stat, True)
        if not agent.gimmick_used:
            worth["gimmick"] = _worth_of_progress(scene, 1) - WORTH["gimmick"]
        return max(worth, key=worth.__getitem__)

    def step_down(self, question: ask.StepDown, state: Operation) -> Stat:
        dice = state.agents[question.seat].dice
        return max(question.options, key=lambda stat: dice[STATS.index(stat)])

    def opportunity(self, question: ask.Seize, state: Operation) -> Opportunity:
        return min(question.options, key=BEST_FIRST.index)

    def successor(self, options: tuple[int, ...], state: Operation) -> int:
        """A wounded squadmate is the likeliest to be lost, and a named one the better story."""
        if options == (NO_ONE,):
            return NO_ONE
        hurt = [mate for mate in options if state.squad[mate].status == "wounded"]
        return self.any_of(hurt or [mate for mate in options if state.squad[mate].name] or options)

    def mission(self, question: ask.GiveMission, state: Operation) -> ask.Orders:
        mission = self.any_of(state.rules.missions[: state.rules.own_mission])
        return ask.Orders(mission.title, mission.briefing)

    def direct(self, question: ask.Direct, state: Operation) -> ask.Direction:
        """Everyone gets a moment in each place, then the squad moves on."""
        waiting = [seat for seat in question.seats if not state.agents[seat].acted_here]
        if waiting and state.at != NOWHERE:
            seat = min(waiting, key=lambda seat: state.agents[seat].spotlights)
            return ask.Direction("spotlight", seat)
        objective, extraction = state.site("objective"), state.site("extraction")
        if extraction in state.route:
            won = objective in state.route if state.won is None else state.won
            return ask.Direction("win" if won else "lose")
        onward = [extraction] if objective in state.route else [*state.ahead(), objective]
        return ask.Direction("move", onward[0])

    def judge(self, question: ask.Judge, state: Operation) -> Call:
        return "roll"

    def twist(self, question: ask.Twist, state: Operation) -> ask.Telling:
        return self.any_of((ask.Telling(0), ask.Telling(1), ask.Telling(2)))

    def lift_spotlight(self, question: aside.LiftSpotlight, state: Operation) -> bool:
        return True

    def note_threat(self, question: edits.NoteThreat, state: Operation) -> edits.Note:
        place = min(question.places, key=lambda at: at in state.threats)
        return edits.Note(place, self.any_of(state.rules.ideas.threats))

    # The suggestion for an edit changes nothing: it is where the form starts.

    def edit_squad(self, question: edits.EditSquad, state: Operation) -> edits.MateEdit:
        return edits.MateEdit(question.mates[0] if question.mates else edits.NEW)

    def edit_map(self, question: edits.EditMap, state: Operation) -> edits.PlaceEdit:
        return edits.PlaceEdit(state.site("objective"))

    def edit_die(self, question: edits.EditDie, state: Operation) -> edits.DieEdit:
        seat = question.seats[0]
        return edits.DieEdit(seat, "strength", state.agents[seat].dice[0])

    def edit_number(self, question: edits.EditNumber, state: Operation) -> edits.NumberEdit:
        return edits.NumberEdit("threat", state.threat)


def _worth_of_progress(scene: Scene, gain: int) -> float:
    short, beats = scene.needed - scene.progress - gain, scene.beats_left - 1
    if scene.role == "extraction":
        return sum(_chance_of(point, beats) - 1 for point in range(1, short + 1))
    prize = WORTH_OF_OBJECTIVE if scene.role == "objective" else 1 + WORTH["threat"]
    # Every beat still to play is another roll that could kill somebody.
    return prize * _chance_of(short, beats) - (0.2 if short > 0 and beats else 0)


def _worth_of_roll(state: Operation, scene: Scene, beat: Beat, stat: int, boosted: bool) -> float:
    success, cost, blaze = prospects(state.rules, state.agents[beat.seat].dice[stat])
    stake = at_stake(state, beat.stakes[stat], boosted)
    if stake == "mate":
        loss = 1.0 if beat.mate == NO_ONE or is_fatal(state, beat.mate) else WORTH["wound"]
    else:
        loss = WORTH[stake] if stake else 0.0
    return (
        success * _worth_of_progress(scene, payoff(state, beat, stat, boosted))
        + blaze * (_worth_of_progress(scene, state.rules.auto.blaze_progress) - 1)
        + (1 - success - blaze) * _worth_of_progress(scene, 0)
        - cost * loss
        - boosted * WORTH["kit"]
    )


BOTS: dict[str, type[Bot[Operation]]] = {
    "veteran": Veteran,
    "largest": Largest,
    "smallest": Smallest,
    "random": RandomBot,
}
