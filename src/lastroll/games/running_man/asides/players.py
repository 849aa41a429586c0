"""What players may do beside the turns of a show."""

from msgspec import Struct, structs

from lastroll.engine.errors import Invalid
from lastroll.engine.questions import Aside, Need
from lastroll.engine.text import Name, Phrase, name_key
from lastroll.games.running_man import events as ev
from lastroll.games.running_man.asides.host import Events
from lastroll.games.running_man.returning import Champion, champion_of
from lastroll.games.running_man.rules.stalkers import handovers
from lastroll.games.running_man.state import Show, Wager
from lastroll.games.running_man.stats import STATS, Build


class Sheet(Struct, frozen=True):
    """A new contestant."""

    name: Name
    crimes: Phrase
    strength: int
    toughness: int
    nimbleness: int
    wind: int
    hp: int
    luck: int

    @property
    def build(self) -> Build:
        return Build(*(getattr(self, stat) for stat in STATS))


class MakeContestant(Aside[Show, Sheet], frozen=True):
    kind = "build"
    answer_type = Sheet
    talk = True

    def need(self, show: Show) -> Need:
        return Need.OPTION if self.seat in show.contestants else Need.REQUIRED

    def check(self, sheet: Sheet, show: Show) -> None:
        if name_key(sheet.name) in self.names_taken(show):
            raise Invalid(f"The name {sheet.name} is taken already. Pick another.")
        show.rules.check_build(sheet.build)

    def names_taken(self, show: Show) -> set[str]:
        """The `name_key` of each other contestant, or of their player until they are made."""
        names = dict(zip(show.seating.seats, show.seating.names, strict=True))
        for seat, one in show.contestants.items():
            if seat in names or seat in show.cast or not one.alive:
                names[seat] = one.name
        others = {name_key(name) for seat, name in names.items() if seat != self.seat}
        made = show.contestants.get(self.seat)
        return (others | show.rules.own_names) - {name_key(made.name) if made else ""}

    def events(self, sheet: Sheet, show: Show) -> Events:
        return [ev.ContestantMade(self.seat, sheet.name, sheet.crimes, sheet.build)]


class ComeBack(Aside[Show, bool], frozen=True):
    """Our addition: a champion of the crew's may run again, with the same build."""

    kind = "come-back"
    answer_type = bool

    champion: Champion

    def need(self, show: Show) -> Need:
        return Need.OPTION if self.seat in show.contestants else Need.MATTERS

    def check(self, yes: bool, show: Show) -> None:
        if not yes:
            raise Invalid("Send true to bring your champion back, or else make a new contestant.")

    def events(self, yes: bool, show: Show) -> Events:
        was = self.champion
        return [ev.ContestantMade(self.seat, was.name, was.crimes, was.build)]


def comebacks(show: Show, seat: int) -> list[ComeBack]:
    """None for a champion who is in already, or whose name somebody else has taken."""
    was = champion_of(show, seat)
    if not was or name_key(was.name) in MakeContestant(seat).names_taken(show):
        return []
    try:
        show.rules.check_build(was.build)
    except Invalid:  # They won under other rules.
        was = structs.replace(was, build=next(iter(show.rules.builds.values())))
    made = show.contestants.get(seat)
    is_in = made and (made.name, made.build) == (was.name, was.build)
    return [] if is_in else [ComeBack(seat, was)]


class Drive(Aside[Show, bool], frozen=True):
    """Our addition: a dead player may run a Stalker and spend its Luck."""

    kind = "drive"
    answer_type = bool

    def need(self, show: Show) -> Need:
        return Need.OPTION if show.contestants[self.seat].drives else Need.MATTERS

    def events(self, drives: bool, show: Show) -> Events:
        others = [one.id for one in show.contestants.values() if one.drives and one.id != self.seat]
        drivers = [*others, self.seat] if drives else others
        return [ev.OfferedToDrive(self.seat, drives), *handovers(show, drivers)]


class Words(Struct, frozen=True):
    words: Phrase


class SayLastWords(Aside[Show, Words], frozen=True):
    kind = "last-words"
    answer_type = Words
    talk = True

    def events(self, said: Words, show: Show) -> Events:
        return [ev.LastWordsSaid(self.seat, said.words)]


class Bet(Aside[Show, bool], frozen=True):
    """Our addition: those who are not up may bet on whether the next turn will draw blood."""

    kind = "bet"
    answer_type = bool

    def need(self, show: Show) -> Need:
        return Need.OPTION if show.contestants[self.seat].alive else Need.MATTERS

    def events(self, blood: bool, show: Show) -> Events:
        return [ev.BetPlaced(Wager(self.seat, show.turns + 1, blood))]


def bets(show: Show, seat: int) -> list[Bet]:
    """One bet a turn, for people who are not up. A lone player bets only once they are dead."""
    people = show.seating.people
    if not (show.talk and show.on_air and seat in people):
        return []
    if show.contestants[seat].alive and (seat == show.turn or len(people) == 1):
        return []
    placed = any(wager.seat == seat and wager.turn > show.turns for wager in show.wagers)
    return [] if placed or show.over or show.time_up or show.off_air else [Bet(seat)]


PlayerAside = MakeContestant | ComeBack | Drive | SayLastWords | Bet
