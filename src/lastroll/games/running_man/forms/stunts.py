"""Stunts in words: each one's chance, what it does, and what failing costs."""

from lastroll.engine.display.forms import Choice, Field, Form
from lastroll.engine.text import listed, percent
from lastroll.games.running_man.forms.costs import death_throes, wind_text
from lastroll.games.running_man.moves import Move, can_set_up
from lastroll.games.running_man.odds import stunt_odds
from lastroll.games.running_man.rules import house, stunts
from lastroll.games.running_man.rules.fighting import fatal_loss
from lastroll.games.running_man.state import Contestant, Show, Stalker
from lastroll.games.running_man.stats import STAT_NAMES, Stat
from lastroll.games.running_man.wording import stunt_effects


def stunt_button(show: Show, me: Contestant, move: Move) -> Choice:
    stalker, emblem = show.stalkers[move.target], show.rules.setting.emblem("set-up")
    on = f" on {stalker.name}" if len(show.stalkers) > 1 else ""
    if not (prop := stunts.prop_called(show, move.item)):
        detail = "any idea, on any stat · house rule"
        return Choice(f"Invent a stunt{on}", move, detail, emblem)
    weak = "Its weakness! " if house.weak_spot(show, stalker, prop.kind) else ""
    detail = f"{weak}{STAT_NAMES[prop.stat]}{on}: {_odds(show, me, stalker, prop.stat, prop.kind)}"
    return Choice(prop.stunt, move, detail, emblem)


def invent(show: Show, stalker: Stalker) -> Form:
    ideas = tuple(show.past.fresh_first(show.rules.pack.ideas.stunts))
    words = Field("words", "Type it, or just say it aloud", ideas=ideas, blank=True)
    done = Choice("Said it", {}, "or send what I typed", "check")
    where = f" You are in {show.sector.name}." if show.sector else ""
    return Form("Your stunt", f"What do you do to {stalker.name}?{where}", (done,), (words,))


def pick_stat(show: Show, me: Contestant, stalker: Stalker) -> Form:
    choices = tuple(
        Choice(STAT_NAMES[stat], stat, _odds(show, me, stalker, stat), "dice")
        for stat in stunts.stunts_by_stat(show)
    )
    return Form("What does your stunt test?", f"{stalker.name} has {stalker.hp} HP.", choices)


def _odds(show: Show, me: Contestant, stalker: Stalker, stat: Stat, kind: str = "") -> str:
    stunt = stunts.stunts_by_stat(show)[stat]
    works, dealt = stunt_odds(show, stunts.stunt_check(show, me, stalker, stat, kind))
    low, high = min(dealt.losses), max(dealt.losses)
    does = [f"deal {low if low == high else f'{low}–{high}'} HP"] if high else []
    stuns = stunt.stuns and stunts.can_stun(stalker)
    does += stunt_effects(stunt, stuns, can_set_up(show, stalker))
    if stalker.signature == "warned" and (stuns or house.weak_spot(show, stalker, kind)):
        does.append("foil its move")
    if low >= fatal_loss(show, stalker):
        does = ["kill"]
    fails = "die" if stunt.backfire >= fatal_loss(show, me) else f"lose {stunt.backfire} HP"
    risk = f", or {fails}" if stunt.backfire else ""
    cost = wind_text(me, stunt.wind) + death_throes(show, me, stalker, high)
    return f"{percent(works)} to {listed(does) or 'show off'}{risk} · {cost}"
