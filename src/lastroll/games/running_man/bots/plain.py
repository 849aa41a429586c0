"""The plain bots, defined exactly so that others can reproduce our figures."""

from typing import Any

from lastroll.engine import talk
from lastroll.engine.questions import Bot
from lastroll.engine.state import NOBODY
from lastroll.engine.text import numbered, untaken
from lastroll.games.running_man import questions as ask
from lastroll.games.running_man.asides import Asked, players
from lastroll.games.running_man.bots.host import host_answer
from lastroll.games.running_man.moves import (
    REST,
    Move,
    can_wield,
    legal_moves,
    open_options,
    reaches,
    stalker_moves,
    weapons_of,
)
from lastroll.games.running_man.rules.stunts import stunts_by_stat
from lastroll.games.running_man.setting import capital
from lastroll.games.running_man.state import MOST_PLAYERS, Contestant, Show, Stalker
from lastroll.games.running_man.stats import Build, Stat


class Brawler(Bot[Show]):
    """Opens every cache, hits its own Stalker with its newest weapon, and otherwise rests.

    Of a choice it takes the first option. As a Stalker it is `plain`: it attacks while it has any
    Wind. Neither spends Luck.
    """

    def answer(self, question: Asked, show: Show) -> Any:
        match question:
            case ask.SpendLuck():
                return self.spend_luck(show, question)
            case ask.Act():
                return self.act(show, show.contestants[question.seat])
            case ask.Hunt():
                return self.hunt(show, show.stalkers[question.stalker])
            case ask.Go() | players.Drive() | players.ComeBack():
                return True
            case talk.Speak() | talk.CastVote():
                return talk.answer(self, question, show)
            case ask.Invent():
                return ask.Plan()
            case ask.PickStat():
                me = show.contestants[question.seat]
                return self.pick_stat(show, me, show.stalkers[question.stalker])
            case players.Bet():
                return bool(show.stalkers)
            case ask.OpenCache():
                return self.open_cache(show, show.contestants[question.seat])
            case ask.Choose():
                return self.choose(show, show.contestants[question.seat], question.encounter)
            case ask.HoldOn():
                return self.hold_on(show, show.contestants[question.seat], question.item)
            case players.MakeContestant():
                return self.make_contestant(show, question.seat)
            case players.SayLastWords():
                return players.Words(
                    self.any_of(show.past.freshest(show.rules.pack.ideas.last_words))
                )
        return host_answer(question, show)

    def spend_luck(self, show: Show, question: ask.SpendLuck) -> ask.Bid | None:
        return None

    def act(self, show: Show, me: Contestant) -> Move:
        if me.hunter == NOBODY:
            return REST
        weapon = next(reversed(weapons_of(show, me)), "fists")
        if can_wield(show, me, weapon) and reaches(show, weapon, show.stalkers[me.hunter]):
            return Move("attack", weapon, me.hunter)
        return REST

    def pick_stat(self, show: Show, me: Contestant, stalker: Stalker) -> Stat:
        return self.any_of(list(stunts_by_stat(show)))

    def hunt(self, show: Show, me: Stalker) -> Move:
        return Move("attack", me.weapon, me.quarry) if me.wind else REST

    def open_cache(self, show: Show, me: Contestant) -> bool:
        return True

    def choose(self, show: Show, me: Contestant, encounter: str) -> int:
        return min(open_options(show, me, encounter))

    def hold_on(self, show: Show, me: Contestant, item: str) -> bool:
        return False

    def build(self, show: Show) -> Build:
        return next(iter(show.rules.builds.values()))

    def make_contestant(self, show: Show, seat: int) -> players.Sheet:
        if made := show.contestants.get(seat):
            return players.Sheet(made.name, made.crimes, *made.build.numbers())
        # Each seat has its own share of the crimes, so that no two records match.
        stock = show.past.fresh_first(show.rules.pack.ideas.crimes)
        crimes = show.past.freshest(stock[seat % MOST_PLAYERS :: MOST_PLAYERS] or stock)
        first = self.any_of(range(len(crimes)))
        record = " and ".join(dict.fromkeys((crimes[first], crimes[first - len(crimes) // 2])))
        return players.Sheet(_free_name(show, seat), record[:240], *self.build(show).numbers())


def _free_name(show: Show, seat: int) -> str:
    """The player's own name, or else an idea that other seats do not start from."""
    taken = players.MakeContestant(seat).names_taken(show)
    ideas = show.rules.pack.ideas.names
    free = untaken((show.seating.name(seat), *ideas[seat:], *ideas), taken)
    return free[0] if free else numbered(capital(show.rules.words.contestant)[:28], seat + 1, taken)


class RandomBot(Brawler):
    """Picks any legal answer."""

    def spend_luck(self, show: Show, question: ask.SpendLuck) -> ask.Bid | None:
        at = self.any_of(range(len(question.rolls))) if len(question.rolls) > 1 else 0
        total, luck = question.totals[at], show.fighter(question.spender).luck
        moved = self.any_of(question.rolls[at].reach(total, luck))
        return ask.Bid(moved - total, at) if moved != total else None

    def act(self, show: Show, me: Contestant) -> Move:
        return self.any_of(legal_moves(show, me))

    def hunt(self, show: Show, me: Stalker) -> Move:
        return self.any_of(stalker_moves(me))

    def open_cache(self, show: Show, me: Contestant) -> bool:
        return self.any_of((True, False))

    def choose(self, show: Show, me: Contestant, encounter: str) -> int:
        return self.any_of(list(open_options(show, me, encounter)))

    def hold_on(self, show: Show, me: Contestant, item: str) -> bool:
        return self.any_of((True, False))

    def build(self, show: Show) -> Build:
        return show.rules.point_by_point(self.any_of)
