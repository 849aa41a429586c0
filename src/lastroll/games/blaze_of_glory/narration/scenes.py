"""Telling the scenes, their beats, and what each one costs or gives."""

from lastroll.engine.display.story import Card, Line, Shot
from lastroll.engine.text import counted, in_quotes
from lastroll.games.blaze_of_glory import events as ev
from lastroll.games.blaze_of_glory import results, wording
from lastroll.games.blaze_of_glory.narration.memory import Lines, Memory, told
from lastroll.games.blaze_of_glory.state import NO_ONE, Operation
from lastroll.games.blaze_of_glory.wording import sentences


def tell(story: Memory, event: ev.InAScene, state: Operation) -> Lines:
    if (actor := state.agents.get(story.actor)) and not actor.alive:  # The dead find nothing.
        story.actor = next((seat for seat in state.team if state.agents[seat].alive), story.actor)
    match event:
        case ev.SquadMoved():
            yield from _squad_moved(event, state)
        case ev.SceneOpened():
            yield from _scene_opened(story, event, state)
        case ev.SceneClosed():
            yield from _scene_closed(story, event, state)
        case ev.ObjectiveSettled():
            mission = wording.mission(state)
            if event.won:
                yield told(wording.say(mission.won, state), "Objective won.", "good", moment=7)
            else:
                yield told(wording.say(mission.lost, state), "Objective lost.", "bad", moment=6)
        case ev.MissionEnded():
            verdict = state.verdict()
            title, summary = results.VERDICTS[verdict], results.summary(state)
            kicker = wording.mission_title(state)
            card = Card("triumph" if event.won else "death", title, summary, "extraction", kicker)
            yield Line(title, "scene", card=card, said=title)
            yield Line(story.voice(verdict, state), "voice", moment=5)
            yield Line(summary, shot=Shot(unseen=True))  # The card has shown it.
        case ev.MateFound():
            yield told(story.voice("found", state, mate=event.name))
        case ev.MateStatusChanged():
            yield from _mate_status_changed(story, event, state)
        case ev.ThreatMoved():
            if event.cause == "cost":
                yield told(story.voice("threat", state), f"Threat rises to {event.to}.", "bad")
            elif event.cause == "onward":
                yield Line(f"Threat rises to {event.to}.")
            else:
                why = story.voice("information", state) if event.cause == "information" else ""
                yield told(why, f"Threat falls to {event.to}.", "good")
        case ev.KitLost():
            item = state.rules.pack.kit[event.item]
            yield told(story.voice("kit_lost", state, item=item), tone="bad")
        case ev.OpportunityKept():
            found = story.voice(
                event.what,
                state,
                item=state.rules.pack.kit[event.item] if event.what == "equipment" else "",
            )
            sums = {
                "shortcut": "The next roll is worth extra progress.",
                "weak_spot": f"Weak spots: {state.weak_spots}.",
            }
            yield told(found, sums.get(event.what, ""), "good", story.actor)
        case ev.CoverMoved(by=1) if story.beat and story.beat.others:
            # This follows most rolls when the whole squad acts, so it is not said aloud.
            covers = f"{story.names[story.actor]} covers the others."
            # After the last roll it has no cost to pay, and makes an opportunity instead.
            left = wording.cover(state) if state.to_act else "The squad has cover to spare."
            yield Line(f"{covers} {left}", "good", story.actor, shot=Shot(words=covers, sums=left))
        case ev.CoverMoved(by=1):
            yield told(story.telling("covers", state), wording.cover(state), "good", story.actor)
        case ev.CoverMoved():
            yield told(story.telling("covered", state), "Cover pays the cost.", "bad", story.actor)
        case ev.SteppedIn():
            name = state.agents[event.seat].name
            blow = story.telling("stepped_in", state, agent=name) or f"{name} takes the blow."
            yield told(blow, tone="bad", seat=event.seat, moment=4)
        case ev.Obstructed():
            more = f"The squad needs {event.progress} more progress."
            yield told(story.telling("obstacle", state), more, "bad")
        case ev.OnlyTold():
            deck = "told_cost" if event.cost else "told_opportunity"
            yield told(story.voice(deck, state), "", "bad" if event.cost else "good", story.actor)


def _squad_moved(event: ev.SquadMoved, state: Operation) -> Lines:
    place = state.places[event.place]
    heard = place.danger
    if place.by and heard:
        heard = f"{place.by} heard: {in_quotes(heard)}"
    emblem, kicker = wording.place_emblem(state, event.place), wording.role_name(state, place.role)
    heading = place.name if place.role == "route" else f"{kicker}: {place.name}"
    card = Card("scene", place.name, heard, emblem, kicker)
    yield Line(heading, "scene", card=card, said=heading)
    # Off the route, the first beat is about to say it.
    if heard and not (place.by and place.role != "route" and not state.seating.human_gm):
        yield Line(heard, "voice")
    if place.role in ("objective", "extraction") and place.by and not state.seating.human_gm:
        # A player's place is hosting a scene that was written for the mission's own.
        site = getattr(wording.mission(state), place.role)
        yield told(f"In the middle of it is {wording.in_sentence(site.name)}.", site.danger)


def _scene_opened(story: Memory, event: ev.SceneOpened, state: Operation) -> Lines:
    terms = f"The squad needs {event.needed} progress in {counted(event.beats, 'beat')}"
    role = state.places[state.at].role
    if event.point != NO_ONE:
        name = state.squad[event.point].name
        yield told(story.voice("point", state, mate=name), f"{terms}, or {name} dies here.")
    elif role == "objective":
        spots = counted(state.weak_spots, "weak spot") if state.weak_spots else "no weak spots"
        sums = f"Threat {state.threat} and {spots}"
        yield Line(f"{terms}, counting {sums}. From here on, nobody is merely wounded.")
    elif role == "extraction" and state.living:
        yield Line(f"{terms}. Each point short leaves somebody behind.")
    else:
        yield Line(f"{terms}.")


def _scene_closed(story: Memory, event: ev.SceneClosed, state: Operation) -> Lines:
    place = state.places[state.at]
    role = place.role
    if role in ("route", "drop"):
        deck = "cleared" if event.cleared else "out_of_time"
        parting = ""
        if place.by and place.danger:  # A player invented it, so their words see the squad off.
            own = "danger_beaten" if event.cleared else "danger_wins"
            parting = story.telling(own, state, danger=wording.danger(state))
        yield told(parting or story.voice(deck, state), tone="good" if event.cleared else "bad")
    elif role == "objective":
        if event.beats_left and not event.cleared:
            yield told(
                "Not even a Blaze of Glory could save it now. The squad pulls out.", "", "bad"
            )
    elif event.cleared:
        yield told("Everyone who can still move is out.", tone="good", moment=4)
    else:
        yield told("The way out will not wait any longer.", tone="bad")


def _mate_status_changed(story: Memory, event: ev.MateStatusChanged, state: Operation) -> Lines:
    name = state.squad[event.mate].name
    status = f"{name} is {wording.STATUS_NAMES[event.status]}."
    if event.cause == "twist":
        words, status = status, ""
    elif event.cause in ("extraction", "ally"):
        deck = "ally" if event.cause == "ally" else "left_behind"
        words, status = story.voice(deck, state, mate=name), ""
    else:
        harm = "killed" if event.status == "dead" else "wounded"
        words = story.voice("overrun" if event.cause == "overrun" else harm, state, mate=name)
    if event.mate in state.living:
        yield told(words, status, "good" if event.status == "fit" else "bad")
        return
    felt = wording.feelings(state, event.mate)
    yield told(words, sentences(status, felt), "death", moment=7 if felt else 5)
    # At the Extraction there is no time to remember anybody.
    said = event.cause != "extraction" and story.said_of.get(event.mate)
    if said and (line := story.telling("remembered", state, mate=name, words=in_quotes(said))):
        yield Line(line, "voice")
