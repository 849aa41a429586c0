"""The state of a show: who is in the Zone, and how long is left."""

from typing import Literal

from msgspec import Struct

from lastroll.engine.state import GM, NOBODY, Piece, State
from lastroll.games.running_man.pack import Prop, Rigging, Sector, Trigger
from lastroll.games.running_man.rulebook import ShowRules
from lastroll.games.running_man.stats import Build, Stat

# A contestant's id is their seat. Stalkers' ids count up from here.
FIRST_STALKER = 1000
MOST_PLAYERS = 8

# How far a Stalker has got with its signature move.
Stage = Literal["", "warned", "striking", "spent", "foiled"]


class Fighter(Piece, kw_only=True):
    """A contestant or a Stalker."""

    id: int
    seat: int  # who decides and rolls for them
    name: str
    strength: int
    toughness: int
    nimbleness: int
    wind: int
    hp: int
    luck: int
    full_wind: int
    full_hp: int
    exhausted: bool = False
    alive: bool = True


class Contestant(Fighter, kw_only=True):
    crimes: str
    build: Build
    items: list[str] = []  # in the order found, one entry for each bomb
    hunter: int = NOBODY
    ratings: int = 0
    kills: int = 0
    cause_of_death: str = ""
    killer: str = ""
    died_at: float = 0
    last_words: str | None = None
    drives: bool = False  # dead, and wants to run a Stalker
    sponsored: bool = False  # has had a first gift
    punditry: int = 0  # points from bets
    robbed: int = 0  # Luck that was taken, and not spent

    @property
    def luck_spent(self) -> int:
        return self.build.luck - self.luck - self.robbed


class Stalker(Fighter, kw_only=True):
    seat: int = GM
    gimmick: str
    weapon: str
    quarry: int
    arrived: int = 0  # the turn of the show on which it began to hunt this quarry
    out_of_reach: bool = False
    set_ups: int = 0
    outrun: bool = False
    ever_outrun: bool = False
    stunned: bool = False
    wary: bool = False  # it has been stunned once
    signature: Stage = ""


class Call(Struct, frozen=True):
    """Something a person hosting has called for. It happens between turns."""

    do: Literal["check", "damage", "shake-off", "send"]
    who: int
    stat: Stat = "nimbleness"
    damage: str = "1d6"  # dice or a number
    save: bool = False
    why: str = ""


class Due(Struct, frozen=True):
    """A Stalker has arrived or died, and has powers for that which it has yet to use."""

    stalker: int
    when: Trigger
    target: int


class Wager(Struct, frozen=True):
    """A bet on whether anybody will lose HP in one turn of the show."""

    seat: int
    turn: int
    blood: bool


class Show(State, kw_only=True):
    """One show in progress."""

    rules: ShowRules
    on_air: bool = False
    contestants: dict[int, Contestant] = {}  # everyone made, whether or not in the Zone yet
    cast: tuple[int, ...] = ()  # those who have been fired in, in turn order
    pool: list[str] = []  # the gimmicks still backstage: the Host's secret
    stalkers: dict[int, Stalker] = {}  # in play
    retired: dict[int, Stalker] = {}  # dead or gone
    floor: list[str] = []  # Stalkers' weapons that nobody holds
    calls: list[Call] = []
    due: list[Due] = []

    turn: int = NOBODY
    airtime: float = 0  # seconds of the show used before this turn, less any given back
    turn_began: float = 0  # by the table's clock
    turns: int = 0
    empty_turns: int = 0
    quiet_turns: int = 0  # in a row
    rigging: Rigging | None = None

    sectors: list[str] = []  # of the Zone, as the show has run through them
    breaks: int = 0  # so far, the boasts before the boom-tube among them
    off_air: str = ""  # the topic of the talk that the clock is stopped for
    cued: str = ""  # what a person hosting wants next: a topic, or "sector"
    last_kill: tuple[int, int] | None = (
        None  # a contestant who is owed a one-liner, and the Stalker
    )

    wrecked: list[str] = []  # the props of this sector that have been used up
    gifts: int = 0  # given since the first ones
    voted_on: int = -1  # the turn after which the viewers last chose a quarry
    wagers: list[Wager] = []
    bled_on: int = -1  # the latest turn in which anybody lost HP

    @property
    def props(self) -> list[Prop]:
        """What is left in this sector to do a stunt with."""
        sector, stunts = self.sector, self.rules.house.stunts
        if not (sector and stunts):
            return []
        return [p for p in sector.props if p.name not in self.wrecked and p.stat in stunts.stats]

    @property
    def sector(self) -> Sector | None:
        return self.rules.pack.sectors[self.sectors[-1]] if self.sectors else None

    @property
    def length(self) -> float:
        return self.pace.minutes * 60

    @property
    def turns_left(self) -> float:
        """Exact on the paced clock, and a guess on the live one."""
        return max(0, self.length - self.airtime) / self.pace.turn_seconds

    @property
    def stalkers_left(self) -> int:
        """How many are backstage. Only which they are is a secret."""
        return len(self.pool)

    def fighter(self, id: int) -> Fighter:
        if id < FIRST_STALKER:
            return self.contestants[id]
        return self.stalkers.get(id) or self.retired[id]

    def living(self) -> list[Contestant]:
        return [one for seat in self.cast if (one := self.contestants[seat]).alive]

    def in_play(self) -> list[Fighter]:
        return [*self.living(), *self.stalkers.values()]

    def waiting_drivers(self) -> list[Contestant]:
        """The dead whose players want a Stalker to run, and have none."""
        free = set(self.seating.seats) - {stalker.seat for stalker in self.stalkers.values()}
        return [one for one in self.contestants.values() if one.drives and one.id in free]

    def next_up(self) -> int:
        """Whose turn comes next, or NOBODY if all are dead."""
        for seat in self._seats_after(self.turn):
            if self.contestants[seat].alive:
                return seat
        return NOBODY

    def after(self, seat: int) -> list[Contestant]:
        """The living in turn order, from the seat after this one round to this one."""
        return [one for each in self._seats_after(seat) if (one := self.contestants[each]).alive]

    def _seats_after(self, seat: int) -> tuple[int, ...]:
        at = self.cast.index(seat) + 1 if seat in self.cast else 0
        return self.cast[at:] + self.cast[:at]
