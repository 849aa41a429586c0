"""Telling the set-up."""

from lastroll.engine.display.story import Card, Line, Shot
from lastroll.engine.state import NOBODY
from lastroll.engine.text import counted, in_quotes, listed
from lastroll.games.blaze_of_glory import events as ev
from lastroll.games.blaze_of_glory import wording
from lastroll.games.blaze_of_glory.narration.memory import Lines, Memory
from lastroll.games.blaze_of_glory.state import NOWHERE, Operation
from lastroll.games.blaze_of_glory.wording import sentences


def tell(story: Memory, event: ev.InSetUp, state: Operation) -> Lines:
    match event:
        case ev.Mustered():
            for seat in [seat for seat in story.names if seat not in event.team]:
                yield Line(f"{story.names.pop(seat)} is called away from the mission.", "table")
            for seat in event.team:
                if seat not in story.names:
                    agent = state.agents[seat]
                    story.names[seat] = agent.name
                    arrives = "catches up with the squad" if state.phase == "play" else "reports"
                    if agent.missions:
                        arrives += f" after {counted(agent.missions, 'mission')} (our addition)"
                    sheet = f"{wording.spread(agent.dice)}. Gimmick: {in_quotes(agent.gimmick)}"
                    shot = Shot(
                        words=f"{agent.name} {arrives}. Gimmick: {in_quotes(agent.gimmick)}"
                    )
                    yield Line(f"{agent.name} {arrives}: {sheet}", seat=seat, shot=shot)
        case ev.Bonded():
            name = state.squad[event.mate].name
            yield Line(f"{name} is {wording.feeling(state.bonds[-1])}", seat=event.seat)
        case ev.SquadFormed():
            if event.unnamed:
                more = counted(event.unnamed, "more face")
                yield Line(f"At the back, {more} that nobody has put a name to yet.")
        case ev.MateReturned():
            scars = ", and still wounded" if event.wounded else ""
            yield Line(f"{event.name} is back from the last mission{scars}.")
        case ev.AgentMade():
            pass
        case ev.MissionGiven():
            title, briefing = wording.mission_title(state), wording.briefing(state)
            card = Card("scene", title, briefing, "objective", "Your mission")
            yield Line(f"The mission: {title}", "scene", card=card, said=title)
            yield Line(briefing, "voice")
        case ev.PlaceAdded():
            yield from _place_added(event, state)
        case ev.Landed():
            yield from _landed(story, event, state)
        case ev.BallotOpened() | ev.Voted() | ev.PlaceAssigned():
            pass


def _place_added(event: ev.PlaceAdded, state: Operation) -> Lines:
    if event.seat != NOBODY:
        name = wording.place_name(state, len(state.places) - 1)
        heard = f"{state.places[-1].by} has heard of {name}"
        text = f"{heard}: {in_quotes(event.danger)}" if event.danger else f"{heard}."
        yield Line(text, seat=event.seat)
    elif event.role == "route":
        yield Line(sentences(f"Added to the map: {event.name}.", event.danger))


def _landed(story: Memory, event: ev.Landed, state: Operation) -> Lines:
    objective, way_out = state.site("objective"), state.site("extraction")
    yield Line(
        f"The objective is at {wording.place_name(state, objective)}. "
        f"The way out is {wording.place_name(state, way_out)}."
    )
    if (drop := state.site("drop")) != NOWHERE:
        yield Line(f"{wording.role_name(state, 'drop')} is {wording.place_name(state, drop)}.")
    if not state.seating.human_gm:
        yield Line(story.voice("drop", state), "voice")
        if kit := [state.rules.pack.kit[item] for item in event.kit]:
            yield Line(f"The squad's Kit: {listed(kit)}.")
