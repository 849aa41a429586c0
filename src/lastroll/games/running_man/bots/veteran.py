"""The default bot, on both sides. It also makes every suggestion, and never looks backstage."""

from lastroll.games.running_man import stakes
from lastroll.games.running_man.bots import bidding, showmanship, tactics
from lastroll.games.running_man.bots.plain import Brawler
from lastroll.games.running_man.moves import Move
from lastroll.games.running_man.odds import cache_chances
from lastroll.games.running_man.questions import Bid, SpendLuck
from lastroll.games.running_man.state import Contestant, Show, Stalker
from lastroll.games.running_man.stats import Build, Stat


class Veteran(Brawler):
    """Prices each action and each point of Luck in HP, and takes the best."""

    def spend_luck(self, show: Show, question: SpendLuck) -> Bid | None:
        me = show.fighter(question.spender)
        if isinstance(me, Stalker):
            return bidding.as_stalker(show, me, question)
        return bidding.as_contestant(show, me, question)

    def act(self, show: Show, me: Contestant) -> Move:
        return tactics.best_move(show, me)

    def pick_stat(self, show: Show, me: Contestant, stalker: Stalker) -> Stat:
        return showmanship.Sizing(show, me).best_stat(stalker)

    def hunt(self, show: Show, me: Stalker) -> Move:
        if tactics.worth_tiring(show, me):
            return Move("attack", me.weapon, me.quarry)
        return super().hunt(show, me)

    def open_cache(self, show: Show, me: Contestant) -> bool:
        """With Luck in hand, a booby trap can be turned into a find."""
        chances = cache_chances(show).items()
        rows = (chance * stakes.encounter_stakes(show, me, me, id).worth for id, chance in chances)
        return me.luck > 1 or sum(rows) > 0

    def choose(self, show: Show, me: Contestant, encounter: str) -> int:
        return stakes.best_option(show, me, encounter)

    def build(self, show: Show) -> Build:
        return self.any_of(list(show.rules.builds.values()))
