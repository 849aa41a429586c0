"""The default bot, on both sides. It also makes every suggestion, and never looks backstage."""

from lastroll.engine.state import NOBODY
from lastroll.games.running_man import stakes
from lastroll.games.running_man.bots import Brawler
from lastroll.games.running_man.forecast import forecast
from lastroll.games.running_man.moves import GRAB_ROCK, REST, Move, legal_moves
from lastroll.games.running_man.questions import Bid, SpendLuck
from lastroll.games.running_man.state import Contestant, Show, Stalker

STALKER_LUCK_A_ROLL = 2
A_POINT_OF_LUCK = 1.5  # in HP


class Veteran(Brawler):
    def spend_luck(self, show: Show, question: SpendLuck) -> Bid | None:
        me = show.fighter(question.spender)
        most = me.luck
        if isinstance(me, Stalker):
            most = min(most, STALKER_LUCK_A_ROLL - question.spent)
        best, profit = None, 0.0
        for offer in stakes.offers(show, me, question.rolls, question.totals, most):
            price = A_POINT_OF_LUCK * abs(offer.points) * (offer.before.death < 1)
            if offer.gain - price > profit:
                best, profit = Bid(offer.points, offer.roll), offer.gain - price
                if offer.before.death == 1 and offer.after.death == 0:
                    break
        return best

    def act(self, show: Show, me: Contestant) -> Move:
        moves = legal_moves(show, me)
        if me.hp <= me.full_hp / 2 and (cure := [move for move in moves if move.do == "use"]):
            return cure[0]
        best, dealt = REST, 0.0
        for move in moves:
            if move.do == "attack" and show.rules.items[move.item].wind <= me.wind:
                average = forecast(show, me, move.item, show.stalkers[move.target]).average
                if average > dealt:
                    best, dealt = move, average
        if best is REST and me.hunter == NOBODY and me.wind == me.full_wind and GRAB_ROCK in moves:
            return GRAB_ROCK
        return best
