"""The author's game: roll a stat, read the table, step a die down, go out in a Blaze."""

from collections.abc import Callable

from lastroll.engine import talk
from lastroll.engine.dice import Roll, dice
from lastroll.engine.play import Play, draw, first_answer
from lastroll.engine.text import name_key, numbered, untaken
from lastroll.games.blaze_of_glory import events as ev
from lastroll.games.blaze_of_glory.questions import SPREADS, LastWords, StepDown, TakeOver
from lastroll.games.blaze_of_glory.rulebook import COSTS, SMALLEST, Outcome
from lastroll.games.blaze_of_glory.state import NO_ONE, STATS, Operation, resized


def attempt(
    state: Operation,
    play: Play,
    seat: int,
    stat: int,
    follow_up: Callable[[Outcome], None] | None = None,
) -> Outcome:
    """Try something dangerous. The GM says what comes of it in `follow_up`."""
    sides = state.agents[seat].dice[stat]
    # Every action has the same `why`, so undoing a roll to pick another die is no reroll.
    throw = play.roll(Roll(dice(1, sides), seat, "action"))
    outcome = state.rules.chart[throw.total]
    play.emit(ev.Rolled(seat, stat, sides, throw.total, outcome, throw.typed))
    play.ask_any(())
    if follow_up:
        follow_up(outcome)
    if outcome in COSTS:
        step_down(state, play, seat, stat)
    return outcome


def stepped_down(sides: int) -> int:
    return max(SMALLEST, sides - 2)


def step_down(state: Operation, play: Play, seat: int, rolled: int) -> None:
    agent = state.agents[seat]
    options = tuple(stat for stat, sides in zip(STATS, agent.dice, strict=True) if sides > SMALLEST)
    if state.rules.pack.switches.step_down_rolled and STATS[rolled] in options:
        options = (STATS[rolled],)
    if options:
        chosen = play.ask(StepDown(seat, options, rolled)) if len(options) > 1 else options[0]
        shrink(state, play, seat, STATS.index(chosen))


def shrink(state: Operation, play: Play, seat: int, stat: int) -> None:
    dice = state.agents[seat].dice
    play.emit(ev.SteppedDown(seat, stat, resized(dice, stat, stepped_down(dice[stat]))))


def last_words(state: Operation, play: Play, seat: int) -> None:
    """Any vote that is open goes on meanwhile, so that nobody just watches one person type."""
    while True:
        asked: list[LastWords | talk.CastVote] = [LastWords(seat), *talk.voters(state)]
        question, answer = first_answer(play, asked)
        if isinstance(question, LastWords):
            break
        play.emit(talk.VoteCast(question.seat, answer))
    play.emit(ev.Blazed(seat, answer.deed, answer.words))
    if not talk.voters(state):  # A pause here would take their ballots away for a moment.
        play.ask_any(())


def take_over(state: Operation, play: Play, seat: int) -> None:
    """The player of a dead agent carries on as a living squadmate, or else as a straggler."""
    successor = play.ask(TakeOver(seat, tuple(state.living) or (NO_ONE,)))
    mate = successor.mate
    known_as = "" if mate == NO_ONE else state.squad[mate].name
    name = successor.name or known_as or new_name(state, play)
    was = "" if name_key(known_as) == name_key(name) else known_as
    play.emit(ev.TookOver(seat, mate, name, SPREADS[successor.dice], successor.gimmick, was))


def new_name(state: Operation, play: Play) -> str:
    taken = state.names_taken()
    name = draw(play, state.past.freshest(state.rules.ideas.names), "name")
    if name_key(name) not in taken:
        return name
    free = untaken(state.rules.ideas.names, taken)
    return draw(play, free, "name") if free else numbered("Number", len(state.names()) + 1, taken)


def meet(state: Operation, play: Play, mate: int) -> int:
    """Bring a squadmate into the story, finding out their name if nobody knows it yet."""
    if not state.squad[mate].name:
        play.emit(ev.MateFound(mate, new_name(state, play)))
    return mate
