"""The story of a mission, told one event at a time."""

from collections.abc import Iterable, Iterator
from functools import singledispatchmethod
from typing import Any

from lastroll.engine.state import NOBODY, Event
from lastroll.engine.story import Card, Line, Narrator, RollNote, Tone
from lastroll.engine.text import counted, listed
from lastroll.games.blaze_of_glory import debrief, words
from lastroll.games.blaze_of_glory import events as ev
from lastroll.games.blaze_of_glory.gm_forms import NUMBER_NAMES
from lastroll.games.blaze_of_glory.rulebook import SUCCESSES, Outcome
from lastroll.games.blaze_of_glory.state import NO_ONE, NOWHERE, STATS, Beat, Operation
from lastroll.games.blaze_of_glory.words import quoted, sentences

Lines = Iterator[Line]


class Dispatches(Narrator[Operation]):
    """It remembers the action under way, so that a roll can say what it was for."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.names: dict[int, str] = {}
        self.beat: Beat | None = None
        self.actor = NOBODY
        self.why = ""
        self.outcome: Outcome | None = None
        self.alone = False
        self.round: dict[str, int] = {}

    def tell(self, event: Event[Any], state: Operation, /) -> Iterable[Line]:
        return list(self._tell(event, state))

    def voice(self, deck: str, state: Operation, **values: str) -> str:
        """A line of the pack's. None comes twice until its whole deck has been heard."""
        lines = getattr(state.rules.pack.voice, deck)
        while not (line := self.fresh(f"{deck}/{self.round.get(deck, 0)}", lines)):
            self.round[deck] = self.round.get(deck, 0) + 1
        return words.say(line, state, **{"agent": self.names.get(self.actor, ""), **values})

    @singledispatchmethod
    def _tell(self, event: Event[Any], state: Operation) -> Lines:
        yield from ()

    # Set-up

    @_tell.register
    def _mustered(self, event: ev.Mustered, state: Operation) -> Lines:
        for seat in [seat for seat in self.names if seat not in event.roster]:
            yield Line(f"{self.names.pop(seat)} is called away from the mission.", "table")
        for seat in event.roster:
            if seat not in self.names:
                agent = state.agents[seat]
                self.names[seat] = agent.name
                arrives = "catches up with the squad" if state.phase == "play" else "reports"
                sheet = f"{words.spread(agent.dice)}. Gimmick: {quoted(agent.gimmick)}"
                yield Line(f"{agent.name} {arrives}: {sheet}", seat=seat)

    @_tell.register
    def _bonded(self, event: ev.Bonded, state: Operation) -> Lines:
        name = state.squad[event.mate].name
        yield Line(f"{name} is {words.feeling(state.bonds[-1])}", seat=event.seat)

    @_tell.register
    def _squad_formed(self, event: ev.SquadFormed, state: Operation) -> Lines:
        if event.unnamed:
            more = counted(event.unnamed, "more face")
            yield Line(f"At the back, {more} that nobody has put a name to yet.")

    @_tell.register
    def _mission_given(self, event: ev.MissionGiven, state: Operation) -> Lines:
        title, briefing = words.mission_title(state), words.briefing(state)
        card = Card("scene", title, briefing, "objective", "Your mission")
        yield Line(f"The mission: {title}", "scene", card=card)
        yield Line(briefing, "voice")

    @_tell.register
    def _place_added(self, event: ev.PlaceAdded, state: Operation) -> Lines:
        if event.seat != NOBODY:
            heard = f"{state.places[-1].by} has heard of {event.name}"
            text = f"{heard}: {quoted(event.danger)}" if event.danger else f"{heard}."
            yield Line(text, seat=event.seat)
        elif event.role == "route":
            yield Line(sentences(f"Added to the map: {event.name}.", event.danger))

    @_tell.register
    def _landed(self, event: ev.Landed, state: Operation) -> Lines:
        objective, way_out = state.site("objective"), state.site("extraction")
        yield Line(
            f"The objective is at {words.place_name(state, objective)}. "
            f"The way out is {words.place_name(state, way_out)}."
        )
        if (drop := state.site("drop")) != NOWHERE:
            yield Line(f"The drop zone is {state.places[drop].name}.")
        if not state.seating.human_gm:
            yield Line(self.voice("drop", state), "voice")
            if kit := [state.rules.pack.kit[item] for item in event.kit]:
                yield Line(f"The squad’s Kit: {listed(kit)}.")

    # Scenes

    @_tell.register
    def _moved(self, event: ev.Moved, state: Operation) -> Lines:
        place = state.places[event.place]
        heard = place.danger
        if place.by and heard:
            heard = f"{place.by} heard: {quoted(heard)}"
        emblem, kicker = words.place_emblem(state, event.place), words.ROLE_NAMES[place.role]
        heading = place.name if place.role == "route" else f"{kicker}: {place.name}"
        yield Line(heading, "scene", card=Card("scene", place.name, heard, emblem, kicker))
        if heard:
            yield Line(heard, "voice")

    @_tell.register
    def _scene_opened(self, event: ev.SceneOpened, state: Operation) -> Lines:
        terms = f"The squad needs {event.needed} progress in {counted(event.beats, 'beat')}"
        role = state.places[state.at].role
        if event.point != NO_ONE:
            name = state.squad[event.point].name
            yield Line(f"{self.voice('point', state, mate=name)} {terms}, or {name} dies here.")
        elif role == "objective":
            sums = f"Threat {state.threat} and {counted(state.weak_spots, 'weak spot')}"
            yield Line(f"{terms}, counting {sums}. From here on, nobody is merely wounded.")
        elif role == "extraction" and state.living:
            yield Line(f"{terms}. Each point short leaves somebody behind.")
        else:
            yield Line(f"{terms}.")

    @_tell.register
    def _beat_dealt(self, event: ev.BeatDealt, state: Operation) -> Lines:
        self.beat = beat = event.beat
        if beat.mate == NO_ONE and not self.alone:
            self.alone = True
            stand_in = state.rules.pack.stand_in
            yield Line(f"No squadmates are left. Only {stand_in} still tags along, on no roster.")
        yield Line(words.in_beat(state, beat, "text"), "voice", beat.seat)

    @_tell.register
    def _approached(self, event: ev.Approached, state: Operation) -> Lines:
        assert self.beat is not None
        self.actor, self.outcome = event.seat, None
        agent = state.agents[event.seat]
        if event.stat is None:
            text = f"{self.voice('gimmick', state)} {quoted(agent.gimmick)}"
            yield Line(text, "good", event.seat, moment=3)
            return
        self.why = words.in_beat(state, self.beat, STATS[event.stat])
        if event.spent is not None:
            item = state.rules.pack.kit[event.spent]
            yield Line(f"{agent.name} uses up {item} to make this one count.", seat=event.seat)

    @_tell.register
    def _advanced(self, event: ev.Advanced, state: Operation) -> Lines:
        assert self.beat is not None
        if self.outcome == "blaze":
            told = self.voice("blaze", state)
        else:
            told = words.in_beat(state, self.beat, "won" if event.progress else "lost")
        tone: Tone = "good" if event.progress else "bad"
        yield Line(sentences(told, words.standing(state)), tone, self.actor)

    @_tell.register
    def _scene_closed(self, event: ev.SceneClosed, state: Operation) -> Lines:
        role = state.places[state.at].role
        if role == "route":
            if event.cleared:
                yield Line(self.voice("cleared", state), "good")
            else:
                yield Line(
                    f"Out of time. The squad runs from {state.places[state.at].name}.", "bad"
                )
        elif role == "extraction":
            if event.cleared:
                yield Line("Everyone who can still move is out.", "good", moment=4)
            else:
                yield Line("The way out will not wait any longer.", "bad")

    @_tell.register
    def _objective_settled(self, event: ev.ObjectiveSettled, state: Operation) -> Lines:
        mission = words.mission(state)
        if event.won:
            yield Line(f"{words.say(mission.won, state)} Objective won.", "good", moment=7)
        else:
            yield Line(f"{words.say(mission.lost, state)} Objective lost.", "bad", moment=6)

    @_tell.register
    def _ended(self, event: ev.Ended, state: Operation) -> Lines:
        verdict = state.verdict()
        title, summary = debrief.VERDICTS[verdict], debrief.summary(state)
        kicker = words.mission_title(state)
        card = Card("triumph" if event.won else "death", title, summary, "extraction", kicker)
        yield Line(title, "scene", card=card)
        yield Line(sentences(self.voice(verdict, state), summary), "voice", moment=5)

    # The author's table

    @_tell.register
    def _rolled(self, event: ev.Rolled, state: Operation) -> Lines:
        self.outcome = event.outcome
        agent, stat = state.agents[event.seat], words.STAT_NAMES[event.stat]
        sides, outcome = agent.dice[event.stat], words.OUTCOME_NAMES[event.outcome]
        works = [face for face in range(1, sides + 1) if _works(state.rules.chart[face])]
        in_order = works == list(range(1, len(works) + 1))
        note = RollNote(
            who=agent.name,
            why=f"{stat}: {self.why}" if self.why else stat,
            sides=sides,
            faces=(event.face,),
            total=event.face,
            target=f"{len(works)} or less" if in_order else listed(list(map(str, works)), "or"),
            outcome=outcome,
            typed=event.typed,
        )
        aim = f" to {self.why}" if self.beat else ""
        tone: Tone = "good" if event.outcome in SUCCESSES else "bad"
        text = f"{agent.name} rolls {stat} d{sides}{aim}: {event.face}. {outcome}."
        yield Line(text, "death" if event.outcome == "blaze" else tone, event.seat, note)

    @_tell.register
    def _stepped_down(self, event: ev.SteppedDown, state: Operation) -> Lines:
        name, stat = state.agents[event.seat].name, words.STAT_NAMES[event.stat]
        yield Line(f"{name}’s {stat} steps down to d{event.dice[event.stat]}.", seat=event.seat)

    @_tell.register
    def _blazed(self, event: ev.Blazed, state: Operation) -> Lines:
        name = state.agents[event.seat].name
        told = sentences(
            quoted(event.deed) if event.deed else "",
            f"Last words: {quoted(event.words)}" if event.words else "",
        )
        card = Card("death", name, told, "blaze", "In a Blaze of Glory")
        text = sentences(f"{name} goes out in a Blaze of Glory.", told)
        yield Line(text, "death", event.seat, card=card, moment=9)

    @_tell.register
    def _took_over(self, event: ev.TookOver, state: Operation) -> Lines:
        fallen, self.names[event.seat] = self.names[event.seat], event.name
        if event.mate == NO_ONE:
            arrival = self.voice("straggler", state, agent=event.name)
        else:
            arrival = f"{event.name} picks up {fallen}’s tags and steps forward."
        sheet = f"{words.spread(event.dice)}. Gimmick: {quoted(event.gimmick)}"
        text = sentences(arrival, words.feelings(state, event.mate), sheet)
        yield Line(text, seat=event.seat, moment=4)

    # Costs and opportunities

    @_tell.register
    def _mate_found(self, event: ev.MateFound, state: Operation) -> Lines:
        yield Line(self.voice("found", state, mate=event.name))

    @_tell.register
    def _mate_fared(self, event: ev.MateFared, state: Operation) -> Lines:
        name = state.squad[event.mate].name
        if event.cause == "twist":
            told = f"{name} is {words.STATUS_NAMES[event.status]}."
        elif event.cause == "cost":
            deck = "killed" if event.status == "dead" else "wounded"
            told = f"{self.voice(deck, state, mate=name)} {name} is {event.status}."
        else:
            deck = "left_behind" if event.cause == "extraction" else event.cause
            told = self.voice(deck, state, mate=name)
        if event.mate in state.living:
            yield Line(told, "good" if event.status == "fit" else "bad")
        else:
            felt = words.feelings(state, event.mate)
            yield Line(sentences(told, felt), "death", moment=7 if felt else 5)

    @_tell.register
    def _threat_moved(self, event: ev.ThreatMoved, state: Operation) -> Lines:
        if event.cause == "cost":
            yield Line(f"{self.voice('threat', state)} Threat rises to {event.to}.", "bad")
        elif event.cause == "onward":
            yield Line(f"Threat rises to {event.to}.")
        else:
            told = self.voice("information", state) if event.cause == "information" else ""
            yield Line(sentences(told, f"Threat falls to {event.to}."), "good")

    @_tell.register
    def _kit_lost(self, event: ev.KitLost, state: Operation) -> Lines:
        yield Line(self.voice("kit_lost", state, item=state.rules.pack.kit[event.item]), "bad")

    @_tell.register
    def _gained(self, event: ev.Gained, state: Operation) -> Lines:
        if event.what == "equipment":
            text = self.voice("equipment", state, item=state.rules.pack.kit[event.item])
        elif event.what == "shortcut":
            text = f"{self.voice('shortcut', state)} The next beat is decisive."
        else:
            text = f"{self.voice('weak_spot', state)} Weak spots: {state.weak_spots}."
        yield Line(text, "good", self.actor)

    @_tell.register
    def _only_told(self, event: ev.OnlyTold, state: Operation) -> Lines:
        deck = "told_cost" if event.cost else "told_opportunity"
        yield Line(self.voice(deck, state), "bad" if event.cost else "good", self.actor)

    @_tell.register
    def _prompted(self, event: ev.Prompted, state: Operation) -> Lines:
        asked, lead = words.talk(state, event)
        name = state.agents[event.seat].name
        yield Line(sentences(f"A question for {name}.", lead, asked), "voice", event.seat)

    # With a person as GM

    @_tell.register
    def _spotlit(self, event: ev.Spotlit, state: Operation) -> Lines:
        if event.seat != NOBODY:
            yield Line(f"All eyes on {state.agents[event.seat].name}.", seat=event.seat)

    @_tell.register
    def _proposed(self, event: ev.Proposed, state: Operation) -> Lines:
        proposal = event.proposal
        tries = f"{state.agents[proposal.seat].name} tries {words.STAT_NAMES[proposal.stat]}"
        text = f"{tries}: {quoted(proposal.action)}" if proposal.action else f"{tries}."
        yield Line(text, seat=proposal.seat)

    @_tell.register
    def _judged(self, event: ev.Judged, state: Operation) -> Lines:
        self.actor, self.why, self.beat = event.proposal.seat, event.proposal.action, None
        agent = state.agents[self.actor]
        if event.call == "easy":
            yield Line(f"Easy, for {agent.name}. It works, with no roll.", "good", self.actor)
        elif event.call == "gimmick":
            text = f"{self.voice('gimmick', state)} {quoted(agent.gimmick)}"
            yield Line(text, "good", self.actor, moment=3)
        elif event.call == "decline":
            yield Line(f"Not now, {agent.name}.", "table", self.actor)

    @_tell.register
    def _twisted(self, event: ev.Twisted, state: Operation) -> Lines:
        idea = event.deck and words.twist(state, event.seat, event.deck, event.line, event.mate)
        if told := sentences(idea, event.text):
            kind = "The cost" if event.cost else "The opportunity"
            yield Line(f"{kind}: {told}", "bad" if event.cost else "good", event.seat)

    # Edits

    @_tell.register
    def _mate_edited(self, event: ev.MateEdited, state: Operation) -> Lines:
        name, status = words.mate_name(state, event.mate), words.STATUS_NAMES[event.status]
        yield Line(f"Squad edited: {name} is {status}.", "table")

    @_tell.register
    def _place_edited(self, event: ev.PlaceEdited, state: Operation) -> Lines:
        if event.struck:
            yield Line(f"Map edited: {event.name} is off the route.", "table")
        else:
            yield Line(sentences(f"Map edited: {event.name}.", event.danger), "table")

    @_tell.register
    def _die_edited(self, event: ev.DieEdited, state: Operation) -> Lines:
        name, stat = state.agents[event.seat].name, words.STAT_NAMES[event.stat]
        yield Line(f"Edited: {name}’s {stat} is now d{event.dice[event.stat]}.", "table")

    @_tell.register
    def _number_edited(self, event: ev.NumberEdited, state: Operation) -> Lines:
        yield Line(f"Edited: {NUMBER_NAMES[event.what]} set to {event.value}.", "table")


def _works(outcome: Outcome) -> bool:
    return outcome == "blaze" or outcome in SUCCESSES
