"""The GM's questions in words. The table's owner sees the edits under the automatic GM too."""

from functools import lru_cache

from lastroll.engine.display.forms import Choice, Field, Form
from lastroll.engine.text import NAME_LENGTH, counted, in_quotes, untaken
from lastroll.games.blaze_of_glory import questions as ask
from lastroll.games.blaze_of_glory import wording
from lastroll.games.blaze_of_glory.asides import gm
from lastroll.games.blaze_of_glory.forms.conversation import notes_form
from lastroll.games.blaze_of_glory.pack import TITLE_LENGTH
from lastroll.games.blaze_of_glory.rulebook import SIZES, Rules
from lastroll.games.blaze_of_glory.state import NOWHERE, STATS, Operation

TAG_CHOICES = tuple(Choice(label, tag, emblem=tag) for tag, label in wording.TAG_NAMES.items())
EFFECTS = {"wound": "Marks them wounded.", "kill": "Marks them dead.", "patch": "Marks them fit."}
_STATS = tuple(Choice(stat.title(), stat) for stat in STATS)
_SIZES = tuple(Choice(f"d{sides}", sides) for sides in SIZES)
_STATUSES = (
    Choice("No change", "same"),
    *(
        Choice(name.capitalize(), one)
        for one, name in wording.STATUS_NAMES.items()
        if one != "agent"
    ),
)


def form(question: ask.GmQuestion | gm.GmAside, state: Operation) -> Form:
    match question:
        case ask.GiveMission():
            return _mission(state)
        case ask.Direct():
            return _direct(question, state)
        case ask.Judge():
            return _judge(question, state)
        case ask.Twist():
            return _twist(question, state)
        case gm.LiftSpotlight():
            return _lift_spotlight(state)
        case gm.CueUp():
            return notes_form(question.cues, state)
        case gm.NoteThreat():
            return Form(
                "Note a private threat",
                "Only you will see it. It replaces your last note for that place.",
                fields=(
                    Field("place", "Where", "select", _places(state)),
                    Field("text", "What is waiting there", ideas=state.rules.ideas.threats),
                ),
                submit="Note it",
            )
        case gm.EditSquad():
            return _edit_squad(question, state)
        case gm.EditMap():
            return _edit_map(state)
        case gm.EditDie():
            return _edit_die(question, state)
        case gm.EditNumber():
            return _edit_number(state)


@lru_cache(maxsize=32)
def stock_places(rules: Rules) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The names of the pack's places, and their dangers."""
    return tuple(one.name for one in rules.places), tuple(one.danger for one in rules.places)


def _here(state: Operation) -> str:
    """What the GM has to work with in this place."""
    if state.at == NOWHERE:
        return f"The squad is at {state.rules.pack.words.start}."
    place = state.places[state.at]
    noted = state.threats.get(state.at) if state.seating.human_gm else None
    return wording.sentences(
        f"{place.name}: {in_quotes(place.danger)}" if place.danger else f"{place.name}.",
        f"Your note: {in_quotes(noted)}" if noted else "",
    )


def _mission(state: Operation) -> Form:
    missions = state.rules.missions[: state.rules.own_mission]
    return Form(
        "Give the mission",
        "Pick one, or make up your own. It should sound impossible.",
        tuple(
            Choice(one.title, {"title": one.title, "briefing": one.briefing}, one.briefing)
            for one in missions
        ),
        (
            Field("title", "Its name, if it has one", high=TITLE_LENGTH, blank=True),
            Field("briefing", "Briefing, unless you give it aloud", blank=True),
        ),
        "Give the order",
        "Make up your own",
    )


def _direct(question: ask.Direct, state: Operation) -> Form:
    choices = []
    for seat in question.seats:
        agent = state.agents[seat]
        so_far = counted(agent.spotlights, "action")
        detail = so_far + (", none here" if agent.spotlights and not agent.acted_here else "")
        answer = {"do": "spotlight", "target": seat}
        choices.append(Choice(f"Spotlight {agent.name}", answer, detail, "dog-tag", tile=True))
    behind = (*state.route, state.site("drop"))
    ahead = next((at for at in question.places if at not in behind), NOWHERE)
    for at in question.places:
        place, been = state.places[at], at in behind
        label = f"{'Go back' if been else 'Move on'} to {wording.place_name(state, at)}"
        answer = {"do": "move", "target": at}
        emblem = wording.place_emblem(state, at)
        choices.append(Choice(label, answer, place.danger, emblem, minor=at != ahead))
    early = state.site("objective") not in state.route
    choices += [
        Choice("End it: mission won", {"do": "win", "target": 0}, minor=early),
        Choice("End it: mission lost", {"do": "lose", "target": 0}, minor=early),
    ]
    hint = "Say what they face. Anyone can propose an action at any time."
    if state.at == NOWHERE:
        hint = "Note a private threat for each place if you like, then move them out."
    text = wording.sentences(_here(state), hint)
    return Form("What happens next?", text, tuple(choices), more="Go elsewhere, or end it")


def _judge(question: ask.Judge, state: Operation) -> Form:
    proposal = question.proposal
    agent, stat = state.agents[proposal.seat], wording.STAT_NAMES[proposal.stat]
    sides = agent.dice[proposal.stat]
    return Form(
        f"{agent.name} tries {stat}",
        in_quotes(proposal.action) if proposal.action else "",
        (
            Choice(
                f"Dangerous: roll d{sides}",
                "roll",
                wording.die_odds(state.rules, sides),
                f"d{sides}",
            ),
            Choice("Easy: it just works", "easy", "No roll, for an agent this good."),
            Choice("The gimmick carries it", "gimmick", agent.gimmick, "dog-tag"),
            Choice("Not now", "decline", "Nothing happens, and they can try something else."),
        ),
    )


def _twist(question: ask.Twist, state: Operation) -> Form:
    kind = "cost" if question.cost else "opportunity"
    choices = [
        Choice(
            wording.twist(state, question.actor, idea.deck, idea.line, idea.mate),
            {"idea": at},
            EFFECTS.get(idea.deck, ""),
        )
        for at, idea in enumerate(question.ideas)
    ]
    return Form(
        f"What is {state.agents[question.actor].name}'s {kind}?",
        _here(state),
        (*choices, Choice("My own, said aloud", {"idea": None})),
        (Field("text", f"Your own {kind}", blank=True),),
        "Tell them",
        "Type your own",
    )


def _lift_spotlight(state: Operation) -> Form:
    name = state.agents[state.spotlit].name
    return Form(f"Waiting for {name}", _here(state), (Choice(f"Stop waiting for {name}", True),))


def _places(state: Operation) -> tuple[Choice, ...]:
    return tuple(Choice(state.places[at].name, at) for at in state.on_map())


def _edit_squad(question: gm.EditSquad, state: Operation) -> Form:
    squad = ((at, state.squad[at]) for at in question.mates)
    mates = [
        Choice(f"{mate.name or 'Unnamed'} ({wording.STATUS_NAMES[mate.status]})", at)
        for at, mate in squad
    ]
    names = untaken(state.rules.ideas.names, state.names_taken())
    return Form(
        "Edit the squad",
        fields=(
            Field("mate", "Who", "select", (*mates, Choice("Somebody new", gm.NEW))),
            Field("name", "New name, if any", ideas=names, high=NAME_LENGTH),
            Field("status", "They are now", "select", _STATUSES),
        ),
        submit="Change",
    )


def _edit_map(state: Operation) -> Form:
    names, dangers = stock_places(state.rules)
    return Form(
        "Edit the map",
        "A field left empty stays as it is.",
        fields=(
            Field("place", "Where", "select", (*_places(state), Choice("A new place", gm.NEW))),
            Field("name", "Name", ideas=names, high=TITLE_LENGTH),
            Field("danger", "Danger", ideas=dangers),
            Field("tag", "Kind of danger, for a new place", "select", TAG_CHOICES),
            Field("remove", "Take it off the map", "switch"),
        ),
        submit="Change",
    )


def _edit_die(question: gm.EditDie, state: Operation) -> Form:
    agents = tuple(Choice(state.agents[seat].name, seat) for seat in question.seats)
    now = tuple(
        ((seat, stat), sides)
        for seat in question.seats
        for stat, sides in zip(STATS, state.agents[seat].dice, strict=True)
    )
    return Form(
        "Change a die",
        fields=(
            Field("agent", "Whose", "select", agents),
            Field("stat", "Stat", "select", _STATS),
            Field("sides", "Die", "select", _SIZES, follows=("agent", "stat"), values=now),
        ),
        submit="Change",
    )


def _edit_number(state: Operation) -> Form:
    now_and_most = gm.numbers(state)
    which = (
        Choice(f"{wording.NUMBER_NAMES[what]} (now {now})", what)
        for what, (now, _) in now_and_most.items()
    )
    return Form(
        "Change a number",
        fields=(
            Field("what", "Which", "select", tuple(which)),
            Field(
                "value",
                "New value",
                "number",
                high=max(most for _, most in now_and_most.values()),
                follows=("what",),
                values=tuple(((what,), now) for what, (now, _) in now_and_most.items()),
            ),
        ),
        submit="Change",
    )
