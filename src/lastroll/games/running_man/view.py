"""What may be seen of a show. The Stalkers backstage are its one secret."""

from msgspec import Struct

from lastroll.engine.state import GM, NOBODY
from lastroll.games.running_man.rules.house import escalation, weakness, wound_up
from lastroll.games.running_man.state import Contestant, Fighter, Show, Stalker
from lastroll.games.running_man.wording import (
    cause_text,
    power_text,
    signature_text,
    topic_name,
    weakness_text,
)


class FighterView(Struct, frozen=True):
    id: int
    name: str
    strength: int
    toughness: int
    nimbleness: int
    wind: int
    full_wind: int
    hp: int
    full_hp: int
    luck: int
    exhausted: bool
    alive: bool


class Held(Struct, frozen=True):
    id: str
    name: str
    count: int


class StalkerView(FighterView, frozen=True, omit_defaults=True):
    gimmick: str
    title: str
    weapon: str
    quarry: int
    driver: str  # the dead contestant whose player runs it, if any
    out_of_reach: bool
    set_ups: int
    outrun: bool
    escalation: int  # what a house rule adds to its damage
    stunned: bool = False
    weakness: str = ""
    winding_up: str = ""  # the signature move that its next attack will be, and what that does
    powers: tuple[tuple[str, str], ...] = ()  # each one's name, and that with what it does


class ContestantView(FighterView, frozen=True):
    crimes: str
    items: tuple[Held, ...]
    hunter: StalkerView | None
    ratings: int | None
    kills: int
    killed_by: str
    last_words: str


class ClockView(Struct, frozen=True):
    """It read `left` at `since` on the table's clock, and runs down as far as `holds_at`."""

    left: float
    holds_at: float
    since: float


class Wording(Struct, frozen=True):
    """What the pack's setting calls a few things, for a screen that has no rulebook."""

    stalker: str = "Stalker"
    stalkers: str = "Stalkers"
    ratings: str = "Ratings"
    on_tv: bool = True


_OURS = Wording()


class ShowView(Struct, frozen=True, omit_defaults=True):
    on_air: bool
    clock: ClockView
    turn: int | None
    next: int | None
    contestants: tuple[ContestantView, ...]
    stalkers_left: int
    stalkers_killed: tuple[tuple[str, str], ...]  # gimmick and name
    backstage: tuple[str, ...] | None  # only for a person hosting
    sector: str = ""
    off_air: str = ""  # what the clock is stopped for
    words: Wording = _OURS


def view(show: Show, gm: bool) -> ShowView:
    playing = show.on_air and not show.over
    following = show.after(show.turn) if playing else []
    seats = show.cast or show.seating.seats
    words, setting = show.rules.words, show.rules.setting
    wording = Wording(words.stalker, setting.stalkers, words.ratings, setting.on_tv)
    return ShowView(
        show.on_air,
        _clock(show, playing and not show.off_air),
        show.turn if playing else None,
        following[0].id if len(following) > 1 else None,
        tuple(_contestant(show, show.contestants[s]) for s in seats if s in show.contestants),
        show.stalkers_left if show.cast else 0,
        tuple((one.gimmick, one.name) for one in show.retired.values() if not one.alive),
        tuple(show.pool) if gm else None,
        show.sector.name if show.sector else "",
        topic_name(show.rules, show.off_air),
        _OURS if wording == _OURS else wording,  # A default is left out only if it is that object.
    )


def _clock(show: Show, running: bool) -> ClockView:
    left = holds_at = max(0, show.length - show.airtime)
    if running:
        holds_at = max(0, left - show.pace.turn_seconds) if show.pace.clock == "paced" else 0
    return ClockView(left, holds_at, show.turn_began)


def _numbers(one: Fighter) -> tuple[int, str, int, int, int, int, int, int, int, int, bool, bool]:
    return (
        *(one.id, one.name, one.strength, one.toughness, one.nimbleness),
        *(one.wind, one.full_wind, one.hp, one.full_hp, one.luck, one.exhausted, one.alive),
    )


def _contestant(show: Show, one: Contestant) -> ContestantView:
    items = show.rules.items
    return ContestantView(
        *_numbers(one),
        one.crimes,
        tuple(Held(id, items[id].name, one.items.count(id)) for id in dict.fromkeys(one.items)),
        None if one.hunter == NOBODY else _stalker(show, show.stalkers[one.hunter]),
        one.ratings if show.rules.house.ratings else None,
        one.kills,
        "" if one.alive else cause_text(show.rules, one.cause_of_death, one.killer),
        one.last_words or "",
    )


def _stalker(show: Show, one: Stalker) -> StalkerView:
    move = wound_up(show, one) if one.signature == "warned" else None  # and not yet striking
    return StalkerView(
        *_numbers(one),
        one.gimmick,
        show.rules.pack.stalkers[one.gimmick].name,
        show.rules.items[one.weapon].name,
        one.quarry,
        "" if one.seat == GM else show.contestants[one.seat].name,
        one.out_of_reach,
        one.set_ups,
        one.outrun,
        escalation(show, one),
        one.stunned,
        weakness_text(weakness(show, one)),
        f"{move.name}: {signature_text(move)}" if move else "",
        tuple((power.name, power_text(power)) for power in show.rules.powers.get(one.gimmick, ())),
    )
