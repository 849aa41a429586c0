"""A beat's questions in words: the approach, and what the squad makes of its result."""

from lastroll.engine.display.forms import Choice, Field, Form
from lastroll.games.blaze_of_glory import questions as ask
from lastroll.games.blaze_of_glory import wording
from lastroll.games.blaze_of_glory.rules.attempts import stepped_down
from lastroll.games.blaze_of_glory.rules.consequences import to_shrink
from lastroll.games.blaze_of_glory.state import STATS, Operation, Price

_EMBLEMS = {
    "equipment": "kit",
    "weak_spot": "weak-spot",
    "information": "threat",
    "shortcut": "speed",
    "ally": "people",
    "cover": "stealth",
}


def approach(question: ask.Approach, state: Operation) -> Form:
    """With talk on, a player's own plan comes first, and the pack's approaches are a tap away."""
    seat, beat, agent = question.seat, question.beat, state.agents[question.seat]

    def answer(way: ask.Way, stock: bool = False) -> object:
        """With a box to type in, every button sends what is in it."""
        return {"way": way, "stock": stock} if state.talk else way

    own, stock, with_kit, gimmick = [], [], [], []
    for stat, sides in enumerate(agent.dice):
        way, die, emblem = STATS[stat], f"{wording.STAT_NAMES[stat]} d{sides}", f"d{sides}"
        terms = wording.approach_terms(state, beat, seat, stat)
        own.append(Choice(f"My plan, with {die}", answer(way), terms, emblem, tile=True))
        idea = f"{die}: {wording.in_beat(state, beat, way, seat)}"
        stock.append(Choice(idea, answer(way, stock=True), terms, emblem, minor=state.talk))
        if ask.can_boost(state, beat, seat, stat):
            label = f"{die}, using up {state.rules.pack.kit[state.kit[-1]]}"
            terms = wording.approach_terms(state, beat, seat, stat, boosted=True)
            with_kit.append(Choice(label, answer(ask.WITH_KIT[stat]), terms, "kit", minor=True))
    if not agent.gimmick_used:
        gains = "1 progress and an opportunity" if state.rules.auto.together else "1 progress"
        how = "Say or type how. " if state.talk else ""
        terms = f"{how}{gains}, with no roll. Once in a life."
        gimmick.append(Choice(f"Gimmick: {agent.gimmick}", answer("gimmick"), terms, "dog-tag"))
    title = "Together: what do you do?" if beat.others else "What do you do?"
    text = wording.sentences(wording.in_beat(state, beat, "text"), wording.standing(state))
    if not state.talk:
        return Form(title, text, (*stock, *with_kit, *gimmick), more="Use up Kit for more progress")
    plan = Field("plan", "Your own plan: say it aloud, or type it", blank=True)
    more = "Stuck? Ideas, and Kit" if with_kit else "Stuck? Ideas"
    return Form(title, text, (*own, *gimmick, *stock, *with_kit), (plan,), more=more)


def opportunity(question: ask.Seize, state: Operation) -> Form:
    choices = []
    for one in question.options:
        label, effect = wording.OPPORTUNITIES[one]
        choices.append(Choice(label, one, effect, _EMBLEMS[one]))
    return Form("An opportunity", "What does the squad make of it?", tuple(choices))


def cost(question: ask.Pay, state: Operation) -> Form:
    choices = tuple(_price(price, question, state) for price in question.options)
    return Form(f"{state.agents[question.actor].name}’s cost", "How does the squad pay?", choices)


def _price(price: Price, question: ask.Pay, state: Operation) -> Choice:
    if price == "stake":
        stake = wording.stake_name(state, question.beat, question.stat)
        return Choice("Pay what was at stake", price, f"That is {stake}.", "skull")
    if price == "cover":
        return Choice("Give up our cover", price, f"The squad has {state.cover}.", "stealth")
    if price == "obstacle":
        more = f"The squad needs {state.rules.auto.obstacle} more progress here."
        return Choice("Take the long way", price, more, "terrain")
    shield = state.agents[question.shield]
    label, whose = f"{shield.name} takes the blow", "Their"
    if question.shield == question.seat:
        label, whose = "I step in and take the blow", "Your"
    shrinks = [
        f"{whose} {wording.STAT_NAMES[stat]} steps down to d{stepped_down(shield.dice[stat])}."
        for stat in to_shrink(shield.dice)[:1]
    ]
    return Choice(label, price, wording.sentences(*shrinks, "Once in a life."), "dog-tag")
