"""The squad's talk in words, and the notes that a person as GM may work from."""

from lastroll.engine import talk
from lastroll.engine.display.forms import Choice, Form
from lastroll.engine.state import Round
from lastroll.engine.text import in_quotes
from lastroll.games.blaze_of_glory import wording
from lastroll.games.blaze_of_glory.state import NO_ONE, STATS, Beat, Operation

_CUES = {
    "first_sight": ("Ask what the squad sees first", "of whoever invented this place"),
    "stranger": ("Ask about a squadmate", "of whoever has spoken least"),
    "halt": ("Call a halt", "everybody gets a question, and the room votes"),
}


def talk_form(question: talk.TalkQuestion, state: Operation) -> Form:
    round = talk.open_round(state)
    names = {seat: agent.name for seat, agent in state.agents.items()}
    if isinstance(question, talk.CastVote):
        return talk.form(question, state, names, *_vote(round, state))
    assert state.asking is not None
    asked, lead = wording.talk(state, state.asking)
    title = wording.HALT_NAMES.get(round.topic, "Tell us" if state.people()[1:] else "Picture it")
    return talk.form(question, state, names, title, wording.sentences(lead, asked))


def _vote(round: Round, state: Operation) -> tuple[str, str]:
    if not round.options:
        return "Whose was best?", ""
    seat = round.speakers[0]
    name = state.agents[seat].name if seat in state.agents else "Somebody"
    if round.topic == "medal":
        return f"A medal for {name}", "It will be awarded very shortly."
    plan = state.intents[seat].words if seat in state.intents else ""
    terms = "Cheers make it decisive, for one plan in each place."
    return f"Cheer {name}’s plan?", wording.sentences(in_quotes(plan) if plan else "", terms)


def notes_form(cues: tuple[str, ...], state: Operation) -> Form:
    """A situation for this place, with a way through for each stat. Each action brings another."""
    rules, place = state.rules, state.places[state.at]
    stock = rules.tagged[place.tag] or rules.on_route
    just_arrived = not any(agent.acted_here for agent in state.agents.values())
    if just_arrived and place.danger and rules.dangers:
        stock = rules.dangers
    named = [mate for mate in state.living if state.squad[mate].name] or [NO_ONE]
    turn = state.beats + len(state.route)
    beat = Beat(state.team[0], stock[turn % len(stock)], named[turn % len(named)], 0, ())
    ways = [f"{stat.title()}: {wording.in_beat(state, beat, stat)}." for stat in STATS]
    text = wording.sentences(wording.in_beat(state, beat, "text"), *ways)
    choices = tuple(Choice(_CUES[cue][0], cue, _CUES[cue][1]) for cue in cues)
    return Form("Ideas for this place (ours)", text, choices)
