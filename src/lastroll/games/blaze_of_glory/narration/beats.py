"""Telling a beat: its situation, and a result that follows the approach or the player's plan."""

from lastroll.engine.display.story import Line
from lastroll.engine.state import NOBODY
from lastroll.engine.text import in_quotes
from lastroll.games.blaze_of_glory import events as ev
from lastroll.games.blaze_of_glory import wording
from lastroll.games.blaze_of_glory.narration.conversation import callback
from lastroll.games.blaze_of_glory.narration.memory import Lines, Memory, told
from lastroll.games.blaze_of_glory.state import NO_ONE, STATS, Beat, Operation
from lastroll.games.blaze_of_glory.wording import sentences


def tell(story: Memory, event: ev.InABeat, state: Operation) -> Lines:
    match event:
        case ev.BeatDealt():
            yield from _dealt(story, event.beat, state)
        case ev.Approached():
            yield from _approached(story, event, state)
        case ev.Cheered():
            name = state.agents[event.seat].name
            cheers = story.telling("cheered", state, agent=name)
            yield told(cheers, f"{name}'s plan is now decisive.", "good", event.seat)
        case ev.Progressed():
            yield from _progressed(story, event, state)


def _dealt(story: Memory, beat: Beat, state: Operation) -> Lines:
    story.beat, story.plans, story.results = beat, {}, set()
    if beat.mate == NO_ONE and not story.alone:
        story.alone = True
        stand_in = state.rules.pack.stand_in
        yield told(f"No squadmates are left. Only {stand_in} still tags along, on no roster.")
    if state.scene and not state.scene.on_route and state.scene.beats_left == 1:
        yield from callback(story, state)
    yield Line(wording.in_beat(state, beat, "text"), "voice", NOBODY if beat.others else beat.seat)
    if beat.others:
        yield told(story.telling("together", state), "Everybody rolls.")


def _approached(story: Memory, event: ev.Approached, state: Operation) -> Lines:
    assert story.beat is not None
    story.plans[event.seat] = event
    name = story.said_by[event.words] = state.agents[event.seat].name
    if event.words and event.stat is not None and not story.beat.others:
        yield Line(f"{name} has a plan: {in_quotes(event.words)}", seat=event.seat)
    if event.spent is not None:
        item = state.rules.pack.kit[event.spent]
        yield Line(f"{name} uses up {item} to make this one count.", seat=event.seat)


def _progressed(story: Memory, event: ev.Progressed, state: Operation) -> Lines:
    beat = story.beat
    assert beat is not None
    seat = next(
        seat for seat in (beat.seat, *beat.others) if seat in story.plans and seat in state.team
    )
    plan, story.actor = story.plans.pop(seat), seat
    result = _result(story, beat, plan, "won" if event.progress else "lost", state)
    moment = 6 if plan.words else 3 if plan.stat is None else 0
    yield told(result, wording.standing(state), "good" if event.progress else "bad", seat, moment)
    if beat.others and not state.beat and (scene := state.scene):
        won = scene.progress >= scene.needed
        if ending := wording.while_true(state, beat, "won" if won else "lost", seat):
            yield told(ending, tone="good" if won else "bad")


def _result(story: Memory, beat: Beat, plan: ev.Approached, went: str, state: Operation) -> str:
    """How one agent's attempt `went`, which is `won` or `lost`.

    It is told in their own words if they typed any, or else by the situation's line for their stat,
    or else by a line that suits any situation.
    """

    def framed(deck: str) -> str:
        words = in_quotes(plan.words)
        return (story.telling(deck, state, words=words) or words) if plan.words else ""

    # When the whole squad acts, this is told once, after the last of them.
    in_general = "" if beat.others else wording.while_true(state, beat, went, plan.seat)
    if plan.stat is None:
        gimmick = f"The gimmick: {in_quotes(state.agents[plan.seat].gimmick)}"
        return sentences(story.voice("gimmick", state), gimmick, framed("gimmick"), in_general)
    if story.outcome == "blaze":
        return framed("plan_blaze") or story.voice("blaze", state)
    if plan.words:
        return sentences(framed(f"plan_{went}"), in_general)
    part = f"{STATS[plan.stat]}_{went}"
    if not plan.own and part not in story.results:
        story.results.add(part)
        # What is written for a whole squad tells only one agent's part, and the rest tells all.
        a_part = beat.situation in state.rules.for_everyone
        its_own = wording.while_true(state, beat, part, plan.seat)
        way = wording.while_true(state, beat, STATS[plan.stat], plan.seat)
        if beat.others and way and not (a_part and its_own):
            tried = f"manages to {way}" if went == "won" else f"tries to {way}, and cannot"
            return f"{state.agents[plan.seat].name} {tried}."
        if its_own and (a_part or not beat.others):
            return sentences(its_own, in_general) if a_part else its_own
    return sentences(story.telling(part, state), in_general)
