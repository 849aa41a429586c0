"""Everything that can happen in a show, as results."""

from typing import Any

from msgspec import structs

from lastroll.engine.state import NOBODY, Event, Quote
from lastroll.games.running_man.pack import MOST_STALKER_LUCK, Count, Stolen, Trigger
from lastroll.games.running_man.state import (
    FIRST_STALKER,
    Call,
    Contestant,
    Due,
    Show,
    Stage,
    Stalker,
    Wager,
)
from lastroll.games.running_man.stats import Build, Stat


def _starting(build: Build) -> dict[str, Any]:
    return {**structs.asdict(build), "full_wind": build.wind, "full_hp": build.hp}


def _trigger(show: Show, stalker: Stalker, when: Trigger, target: int) -> None:
    if show.rules.powers_on(stalker.gimmick, when):
        show.due.append(Due(stalker.id, when, target))


# Before the show, and its running order


class ContestantMade(Event[Show], frozen=True, tag="ContestantMade"):
    typed_in = ("crimes",)

    seat: int
    name: str
    crimes: str
    build: Build

    def apply(self, show: Show) -> None:
        show.contestants[self.seat] = Contestant(
            id=self.seat,
            seat=self.seat,
            name=self.name,
            crimes=self.crimes,
            build=self.build,
            **_starting(self.build),
        )


class PoolSet(Event[Show], frozen=True, tag="PoolSet"):
    secret = True
    gimmicks: tuple[str, ...]

    def apply(self, show: Show) -> None:
        show.pool = list(self.gimmicks)


class CastSet(Event[Show], frozen=True, tag="CastSet"):
    cast: tuple[int, ...]
    turn: int

    def apply(self, show: Show) -> None:
        show.cast, show.turn = self.cast, self.turn
        show.rigging = show.rules.rigging(len(self.cast))


class ShowOpened(Event[Show], frozen=True, tag="ShowOpened"):
    pass


class Introduced(Event[Show], frozen=True, tag="Introduced"):
    seat: int


class BoomTubeFired(Event[Show], frozen=True, tag="BoomTubeFired"):
    at: float

    def apply(self, show: Show) -> None:
        show.on_air, show.turn_began = True, self.at


class TurnEnded(Event[Show], frozen=True, tag="TurnEnded"):
    next: int
    airtime: float
    at: float

    def apply(self, show: Show) -> None:
        show.turn, show.airtime, show.turn_began = self.next, self.airtime, self.at


class ShowEnded(Event[Show], frozen=True, tag="ShowEnded"):
    winners: tuple[int, ...]
    airtime: float

    def apply(self, show: Show) -> None:
        show.over, show.airtime = True, self.airtime


# Dice and Luck


class Rolled(Event[Show], frozen=True, tag="Rolled"):
    """Dice are on the table, and Luck may still move them. A check has a `target`."""

    who: int
    why: str
    sides: int
    faces: tuple[int, ...]
    typed: bool = False
    target: int | None = None
    penalty: int = 0


class LuckSpent(Event[Show], frozen=True, tag="LuckSpent"):
    who: int
    roll: int  # which of the rolls on the table
    points: int

    def apply(self, show: Show) -> None:
        show.fighter(self.who).luck -= abs(self.points)


class Settled(Event[Show], frozen=True, tag="Settled"):
    """The rolls on the table are final, and mean this."""

    outcomes: tuple[bool | int | str, ...]


# The Zone


class Encountered(Event[Show], frozen=True, tag="Encountered"):
    seat: int
    encounter: str
    quiet: bool = False  # nothing happened, and nothing hunts the roller
    empty: bool = False  # nothing happened, and no Stalker is in play

    def apply(self, show: Show) -> None:
        show.turns += 1
        show.empty_turns += self.empty
        show.quiet_turns = show.quiet_turns + 1 if self.quiet else 0


class NobodyCame(Event[Show], frozen=True, tag="NobodyCame"):
    seat: int


class CacheLeft(Event[Show], frozen=True, tag="CacheLeft"):
    seat: int


class ItemTaken(Event[Show], frozen=True, tag="ItemTaken"):
    seat: int
    item: str
    count: Count = 1
    from_floor: bool = False

    def apply(self, show: Show) -> None:
        show.contestants[self.seat].items += [self.item] * self.count
        if self.from_floor:
            show.floor.remove(self.item)


class ItemUsedUp(Event[Show], frozen=True, tag="ItemUsedUp"):
    seat: int
    item: str

    def apply(self, show: Show) -> None:
        items = show.contestants[self.seat].items
        del items[-1 - items[::-1].index(self.item)]


class ItemDropped(Event[Show], frozen=True, tag="ItemDropped"):
    seat: int
    item: str
    to_floor: bool = False

    def apply(self, show: Show) -> None:
        show.contestants[self.seat].items.remove(self.item)
        if self.to_floor:
            show.floor.append(self.item)


class ItemGiven(Event[Show], frozen=True, tag="ItemGiven"):
    seat: int
    to: int
    item: str
    count: Count = 1

    def apply(self, show: Show) -> None:
        for _ in range(self.count):
            show.contestants[self.seat].items.remove(self.item)
            show.contestants[self.to].items.append(self.item)


# Stalkers


class StalkerEntered(Event[Show], frozen=True, tag="StalkerEntered"):
    gimmick: str
    name: str
    build: Build
    weapon: str
    quarry: int
    rigged: bool = False

    def apply(self, show: Show) -> None:
        id = FIRST_STALKER + len(show.stalkers) + len(show.retired)
        show.stalkers[id] = Stalker(
            id=id,
            name=self.name,
            gimmick=self.gimmick,
            weapon=self.weapon,
            quarry=self.quarry,
            arrived=show.turns,
            **_starting(self.build),
        )
        show.contestants[self.quarry].hunter = id
        show.quiet_turns = 0
        if self.gimmick in show.pool:
            show.pool.remove(self.gimmick)
        _trigger(show, show.stalkers[id], "arrives", self.quarry)


class StalkerMoved(Event[Show], frozen=True, tag="StalkerMoved"):
    """To a new quarry, or with NOBODY out of the show."""

    stalker: int
    quarry: int

    def apply(self, show: Show) -> None:
        stalker = show.stalkers[self.stalker]
        show.contestants[stalker.quarry].hunter = NOBODY
        if self.quarry == NOBODY:
            show.retired[stalker.id] = show.stalkers.pop(stalker.id)
        else:
            stalker.quarry, stalker.arrived = self.quarry, show.turns
            show.contestants[self.quarry].hunter = stalker.id


class StalkerKilled(Event[Show], frozen=True, tag="StalkerKilled"):
    stalker: int
    by: int
    drops: str = ""

    def apply(self, show: Show) -> None:
        stalker = show.retired[self.stalker] = show.stalkers.pop(self.stalker)
        stalker.alive = False
        show.contestants[stalker.quarry].hunter = NOBODY
        if self.by in show.contestants:
            show.contestants[self.by].kills += 1
            show.last_kill = self.by, self.stalker
        if self.drops:
            show.floor.append(self.drops)
        _trigger(show, stalker, "dies", self.by if self.by in show.contestants else stalker.quarry)


class OfferedToDrive(Event[Show], frozen=True, tag="OfferedToDrive"):
    seat: int
    drives: bool

    def apply(self, show: Show) -> None:
        show.contestants[self.seat].drives = self.drives


class StalkerHanded(Event[Show], frozen=True, tag="StalkerHanded"):
    stalker: int
    seat: int

    def apply(self, show: Show) -> None:
        show.stalkers[self.stalker].seat = self.seat


# Fighting


class WindSpent(Event[Show], frozen=True, tag="WindSpent"):
    who: int
    wind_left: int
    exhausted: bool = False

    def apply(self, show: Show) -> None:
        fighter = show.fighter(self.who)
        fighter.wind, fighter.exhausted = self.wind_left, self.exhausted


class Rested(Event[Show], frozen=True, tag="Rested"):
    who: int
    wind_left: int

    def apply(self, show: Show) -> None:
        fighter = show.fighter(self.who)
        fighter.wind, fighter.exhausted = self.wind_left, False


class Attacked(Event[Show], frozen=True, tag="Attacked"):
    who: int
    weapon: str
    targets: tuple[int, ...]


class Hurt(Event[Show], frozen=True, tag="Hurt"):
    who: int
    damage: int
    halved: bool
    toughness: int
    lost: int
    hp_left: int

    def apply(self, show: Show) -> None:
        show.fighter(self.who).hp = self.hp_left
        if self.lost:
            show.bled_on = show.turns


class Healed(Event[Show], frozen=True, tag="Healed"):
    who: int
    gained: int

    def apply(self, show: Show) -> None:
        show.fighter(self.who).hp += self.gained


class Died(Event[Show], frozen=True, tag="Died"):
    seat: int
    cause: str
    by: int
    killer: str
    into_turn: float = 0  # seconds, on the live clock

    def apply(self, show: Show) -> None:
        dead = show.contestants[self.seat]
        dead.alive, dead.died_at = False, show.airtime + self.into_turn
        dead.cause_of_death, dead.killer = self.cause, self.killer


class LastWordsSaid(Event[Show], frozen=True, tag="LastWordsSaid"):
    typed_in = ("words",)

    seat: int
    words: str

    def apply(self, show: Show) -> None:
        show.contestants[self.seat].last_words = self.words


# A person hosting


class Called(Event[Show], frozen=True, tag="Called"):
    call: Call

    def apply(self, show: Show) -> None:
        show.calls.append(self.call)


class CallTaken(Event[Show], frozen=True, tag="CallTaken"):
    call: Call

    def apply(self, show: Show) -> None:
        show.calls.remove(self.call)


class CallCancelled(Event[Show], frozen=True, tag="CallCancelled"):
    call: Call

    def apply(self, show: Show) -> None:
        show.calls.remove(self.call)


class CutShort(Event[Show], frozen=True, tag="CutShort"):
    """The buzzer that follows is the Host's doing."""


class ReachSet(Event[Show], frozen=True, tag="ReachSet"):
    stalker: int
    out_of_reach: bool

    def apply(self, show: Show) -> None:
        show.stalkers[self.stalker].out_of_reach = self.out_of_reach


class NumberEdited(Event[Show], frozen=True, tag="NumberEdited"):
    who: int
    number: str
    was: int
    now: int

    def apply(self, show: Show) -> None:
        setattr(show.fighter(self.who), self.number, self.now)


class ClockEdited(Event[Show], frozen=True, tag="ClockEdited"):
    added: float

    def apply(self, show: Show) -> None:
        show.airtime -= self.added


# The broadcast: sectors, breaks and one-liners. These are ours, and change no roll.


class SectorEntered(Event[Show], frozen=True, tag="SectorEntered"):
    sector: str

    def apply(self, show: Show) -> None:
        show.sectors.append(self.sector)
        show.cued, show.wrecked = "", []


class Cued(Event[Show], frozen=True, tag="Cued"):
    what: str

    def apply(self, show: Show) -> None:
        show.cued = self.what


class ClockStopped(Event[Show], frozen=True, tag="ClockStopped"):
    """For a round of talk."""

    topic: str
    airtime: float

    def apply(self, show: Show) -> None:
        show.off_air, show.airtime, show.cued, show.last_kill = self.topic, self.airtime, "", None
        if self.topic != "one_liner":
            # Once on air the boasts are past, even if a person hosts or talk was off for them.
            show.breaks = max(show.breaks, show.on_air) + 1


class ClockStarted(Event[Show], frozen=True, tag="ClockStarted"):
    topic: str
    at: float

    def apply(self, show: Show) -> None:
        show.off_air, show.turn_began = "", self.at


class LinesOpened(Event[Show], frozen=True, tag="LinesOpened"):
    """The clock stops for the viewers to vote on who gets a "visitor" or a "gift"."""

    topic: str
    airtime: float

    def apply(self, show: Show) -> None:
        show.off_air, show.airtime = self.topic, self.airtime
        if self.topic == "visitor":
            show.voted_on = show.turns
        else:
            show.gifts += 1


class BetPlaced(Event[Show], frozen=True, tag="BetPlaced"):
    wager: Wager

    def apply(self, show: Show) -> None:
        show.wagers.append(self.wager)


class BetsSettled(Event[Show], frozen=True, tag="BetsSettled"):
    winners: tuple[int, ...]
    points: int

    def apply(self, show: Show) -> None:
        show.wagers = [wager for wager in show.wagers if wager.turn > show.turns]
        for seat in self.winners:
            show.contestants[seat].punditry += self.points


# House rules


class StuntTried(Event[Show], frozen=True, tag="StuntTried"):
    """With one of the sector's props, or else of the contestant's own invention."""

    typed_in = ("words",)

    seat: int
    stalker: int
    stat: Stat
    prop: str = ""
    words: str = ""

    def apply(self, show: Show) -> None:
        if self.words:
            show.quotes.append(Quote(self.seat, "stunt", self.words))


class StuntEnded(Event[Show], frozen=True, tag="StuntEnded"):
    worked: bool
    prop: str = ""
    weak_spot: bool = False

    def apply(self, show: Show) -> None:
        if self.worked and self.prop:
            show.wrecked.append(self.prop)


class Stunned(Event[Show], frozen=True, tag="Stunned"):
    """It will lose its next attack or, when False, it has just lost it."""

    stalker: int
    stunned: bool

    def apply(self, show: Show) -> None:
        stalker = show.stalkers[self.stalker]
        stalker.stunned, stalker.wary = self.stunned, True


class SignatureStaged(Event[Show], frozen=True, tag="SignatureStaged"):
    stalker: int
    stage: Stage

    def apply(self, show: Show) -> None:
        (show.stalkers.get(self.stalker) or show.retired[self.stalker]).signature = self.stage


class Winded(Event[Show], frozen=True, tag="Winded"):
    seat: int
    wind_left: int

    def apply(self, show: Show) -> None:
        show.contestants[self.seat].wind = self.wind_left


class GiftGiven(Event[Show], frozen=True, tag="GiftGiven"):
    """`why` is "welcome", "prize", "vote" or "pity"."""

    seat: int
    item: str
    why: str
    count: Count = 1

    def apply(self, show: Show) -> None:
        show.contestants[self.seat].items += [self.item] * self.count
        show.contestants[self.seat].sponsored |= self.why == "welcome"
        show.gifts += self.why in ("prize", "pity")  # A vote is counted when the lines open.


class SetUpsChanged(Event[Show], frozen=True, tag="SetUpsChanged"):
    stalker: int
    set_ups: int
    by: int = NOBODY

    def apply(self, show: Show) -> None:
        show.stalkers[self.stalker].set_ups = self.set_ups


class Outrun(Event[Show], frozen=True, tag="Outrun"):
    """Its quarry has got clear or, when False, it has spent a turn catching up."""

    stalker: int
    outrun: bool

    def apply(self, show: Show) -> None:
        stalker = show.stalkers[self.stalker]
        stalker.outrun, stalker.ever_outrun = self.outrun, True


class RatingsScored(Event[Show], frozen=True, tag="RatingsScored"):
    seat: int
    points: int

    def apply(self, show: Show) -> None:
        show.contestants[self.seat].ratings += self.points


# A pack's own ideas: Stalkers' powers, and encounters with a choice


class Triggered(Event[Show], frozen=True, tag="Triggered"):
    """The powers that have waited longest are taken up."""

    def apply(self, show: Show) -> None:
        del show.due[0]


class PowerUsed(Event[Show], frozen=True, tag="PowerUsed"):
    stalker: int
    power: int  # its place among its Stalker's
    target: int


class LuckLost(Event[Show], frozen=True, tag="LuckLost"):
    seat: int
    points: Stolen
    to: int = NOBODY

    def apply(self, show: Show) -> None:
        show.contestants[self.seat].luck -= self.points
        show.contestants[self.seat].robbed += self.points
        if thief := show.stalkers.get(self.to):
            thief.luck += max(0, min(self.points, MOST_STALKER_LUCK - thief.luck))


class ChoiceMet(Event[Show], frozen=True, tag="ChoiceMet"):
    seat: int
    encounter: str


class ChoiceMade(Event[Show], frozen=True, tag="ChoiceMade"):
    seat: int
    encounter: str
    option: int


class ChoiceEnded(Event[Show], frozen=True, tag="ChoiceEnded"):
    seat: int
    encounter: str
    option: int
    passed: bool


# The register of events. A save can hold these and no others, and the narrator has a case for each.
RunningOrder = (
    ContestantMade | PoolSet | CastSet | ShowOpened | Introduced | BoomTubeFired | ShowEnded
)
Rolling = Rolled | LuckSpent | Settled
InTheZone = TurnEnded | Encountered | NobodyCame | CacheLeft
WithItems = ItemTaken | ItemUsedUp | ItemDropped | ItemGiven
Stalking = StalkerEntered | StalkerMoved | StalkerKilled | OfferedToDrive | StalkerHanded
Fighting = WindSpent | Rested | Attacked | Hurt | Healed | Died | LastWordsSaid
Hosting = Called | CallTaken | CallCancelled | CutShort | ReachSet | NumberEdited | ClockEdited
HouseRule = SetUpsChanged | Outrun | RatingsScored
Showmanship = StuntTried | StuntEnded | Stunned | SignatureStaged | Winded | GiftGiven
Inventive = Triggered | PowerUsed | LuckLost | ChoiceMet | ChoiceMade | ChoiceEnded
Broadcasting = (
    SectorEntered | Cued | ClockStopped | ClockStarted | LinesOpened | BetPlaced | BetsSettled
)
ShowEvent = (
    RunningOrder
    | Rolling
    | InTheZone
    | WithItems
    | Stalking
    | Fighting
    | Hosting
    | HouseRule
    | Showmanship
    | Inventive
    | Broadcasting
)
