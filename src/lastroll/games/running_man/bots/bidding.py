"""How a veteran spends Luck."""

from math import sqrt

from lastroll.games.running_man import stakes
from lastroll.games.running_man.questions import Bid, SpendLuck
from lastroll.games.running_man.rolls import ChartRoll, Check, Damage, ShowRoll
from lastroll.games.running_man.state import FIRST_STALKER, Fighter, Show

# The published policy of a Stalker that the software runs.
STALKER_LUCK_A_ROLL = 2
STALKER_CARES_FROM = 2  # HP

# What a contestant's last point of Luck is worth in HP, with the whole show still to run.
LAST_POINT = 14.0
# HP that the whole party regains count for more: they need no dodge, and no Stalker outbids them.
SHARED_HP = 3


def as_stalker(show: Show, me: Fighter, question: SpendLuck) -> Bid | None:
    """At most 2 Luck a roll, and only to flip a result: a dodge with 2 HP or a life on it, or
    damage dice from wounding to killing, or back."""
    first = question.rolls[0]
    most = min(me.luck, STALKER_LUCK_A_ROLL - question.spent)
    if most < 1 or not isinstance(first, Check | Damage):
        return None
    flips = [
        offer
        for offer in stakes.offers(show, me, question.rolls, question.totals, most)
        if _flips(offer, isinstance(first, Check))
    ]
    best = max(flips, key=lambda offer: offer.gain, default=None)
    return Bid(best.points, best.roll) if best else None


def _flips(offer: stakes.Offer, check: bool) -> bool:
    before, after = offer.before, offer.after
    lives = after.kills - before.kills + before.death - after.death
    hp = after.dealt - before.dealt + before.harm - after.harm
    return lives == 1 or (check and (lives > 0 or hp >= STALKER_CARES_FROM))


def _comeback(show: Show, roll: ShowRoll) -> int:
    """The Luck that a Stalker may well spend to undo a bid on a dodge."""
    if (
        isinstance(roll, Check)
        and roll.blow
        and (id := max(roll.who, roll.blow.by)) in show.stalkers
    ):
        return min(STALKER_LUCK_A_ROLL, show.stalkers[id].luck)
    return 0


def _price(show: Show, me: Fighter, points: int) -> float:
    """Luck is dearer the less of it there is, and cheaper as the buzzer nears."""
    still_to_run = 1 - show.airtime / show.length
    each = LAST_POINT * still_to_run / sqrt(max(1, me.luck - (points - 1) / 2))
    return points * max(each, stakes.A_FIND)


def as_contestant(show: Show, me: Fighter, question: SpendLuck) -> Bid | None:
    roll, total = question.rolls[0], question.totals[0]
    if not isinstance(roll, ChartRoll):
        return _for_myself(show, me, question, me.luck) or _for_a_friend(show, me, question)
    if not stakes.affects(show, me, roll, total):
        return None
    most = _worth_weighing(show, me, roll, total)
    return _for_myself(show, me, question, most) or _for_the_party(show, me, roll, total)


def _worth_weighing(show: Show, me: Fighter, roll: ChartRoll, total: int) -> int:
    """The most Luck that some other row might repay. On a quiet turn that is often none."""
    now = stakes.stakes(show, me, roll, total)
    if now.death == 1:
        return me.luck
    most, to_gain = 0, stakes.best_conceivable(me) - now.worth
    while most < me.luck and _price(show, me, most + 1) < to_gain:
        most += 1
    return most


def _for_myself(show: Show, me: Fighter, question: SpendLuck, most: int) -> Bid | None:
    best, profit = None, 0.0
    for offer in stakes.offers(show, me, question.rolls, question.totals, most):
        if offer.before.death == 1 and offer.after.death == 0:
            return Bid(offer.points, offer.roll)
        points = abs(offer.points) + _comeback(show, question.rolls[offer.roll])
        price = 0 if offer.before.death == 1 else _price(show, me, points)
        if offer.gain - price > profit:
            best, profit = Bid(offer.points, offer.roll), offer.gain - price
    return best


def _for_the_party(show: Show, me: Fighter, roll: ChartRoll, total: int) -> Bid | None:
    """Nudge my own encounter by a point, when that would heal enough of us."""
    if roll.who != me.id:
        return None
    for moved in stakes.other_outcomes(roll, total, 1):
        found = show.rules.pack.encounters.get(roll.outcome(moved))
        if found and found.effect == "heal" and found.everyone:
            gain = sum(
                stakes.stakes(show, one, roll, moved).worth
                - stakes.stakes(show, one, roll, total).worth
                for one in show.living()
            )
            if gain * SHARED_HP > _price(show, me, 1):
                return Bid(moved - total)
    return None


def _for_a_friend(show: Show, me: Fighter, question: SpendLuck) -> Bid | None:
    """Make up the difference for a contestant who is short of the Luck to save their own life."""
    for at, roll in enumerate(question.rolls):
        total = question.totals[at]
        if isinstance(roll, Check) and roll.blow and not roll.outcome(total):
            victims: tuple[int, ...] = (roll.who,)
        elif isinstance(roll, Damage):
            victims = roll.targets
        else:
            continue
        for id in victims:
            if id == me.id or id >= FIRST_STALKER:
                continue
            friend = show.contestants[id]
            if stakes.stakes(show, friend, roll, total).death < 1:
                continue
            for offer in stakes.offers(show, friend, (roll,), (total,), friend.luck + me.luck):
                if offer.after.death == 0:
                    short = abs(offer.points) - friend.luck
                    # Lower is safer, on a dodge and on damage alike.
                    return Bid(-short, at) if short > 0 else None
    return None
