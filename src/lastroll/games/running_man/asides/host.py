"""What the Host may do beside the turns of a show: cast it, make calls, and edit it."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from lastroll.engine.errors import Invalid
from lastroll.engine.questions import Aside, Need
from lastroll.engine.state import GM, NOBODY, Event, TimeUp
from lastroll.engine.text import Phrase
from lastroll.games.running_man import events as ev
from lastroll.games.running_man.pack import LARGEST_NUMBER, Amount, Topic
from lastroll.games.running_man.rules import broadcast
from lastroll.games.running_man.rules.calls import called_damage
from lastroll.games.running_man.state import MOST_PLAYERS, Call, Fighter, Show
from lastroll.games.running_man.stats import Stat

Events = list[Event[Show]]
MOST_CALLS = 20


class ChooseStalkers(Aside[Show, dict[str, int]], frozen=True):
    """How many of each gimmick a person hosting wants. The rest are rolled.

    They may choose for a full table, as its players may still be on their way.
    """

    kind = "roster"
    answer_type = dict[str, Amount]

    def check(self, counts: dict[str, int], show: Show) -> None:
        if unknown := sorted(counts.keys() - show.rules.pack.stalkers.keys()):
            raise Invalid(f"There is no Stalker called {unknown[0]!r}.")
        if sum(counts.values()) > (most := pool_size(show, MOST_PLAYERS)):
            raise Invalid(f"A full show has room for {most} Stalkers, not {sum(counts.values())}.")

    def events(self, counts: dict[str, int], show: Show) -> Events:
        return [ev.PoolSet(tuple(id for id, count in counts.items() for _ in range(count)))]


def pool_size(show: Show, players: int) -> int:
    return show.rules.pack.every_stalker.per_player * max(1, players)


class Target(Struct, frozen=True):
    who: int


class CheckCall(Target, frozen=True):
    stat: Stat
    why: Phrase = ""


class DamageCall(Target, frozen=True):
    damage: Annotated[str, Meta(max_length=12)]
    save: bool = False
    why: Phrase = ""


class OnFighter(Aside[Show, Any], frozen=True):
    """A move of the Host's that is aimed at somebody in the Zone."""

    def targets(self, show: Show) -> list[Fighter]:
        return show.in_play()

    def check(self, answer: Any, show: Show) -> None:
        if answer.who not in [one.id for one in self.targets(show)]:
            raise Invalid("That cannot be done to them now. Pick one of those on offer.")


def _queued(call: Call, show: Show) -> Events:
    """A call that is waiting already has been tapped twice, and is not made again."""
    return [] if call in show.calls else [ev.Called(call)]


class CallCheck(OnFighter, frozen=True):
    kind = "call-check"
    answer_type = CheckCall

    def events(self, called: CheckCall, show: Show) -> Events:
        return _queued(Call("check", called.who, called.stat, why=called.why), show)


class DealDamage(OnFighter, frozen=True):
    kind = "deal-damage"
    answer_type = DamageCall

    def check(self, called: DamageCall, show: Show) -> None:
        super().check(called, show)
        try:
            _, amount = called_damage(called.damage)
        except ValueError as problem:
            raise Invalid(f"Damage is a number or dice: {problem}.") from None
        if amount > LARGEST_NUMBER:
            raise Invalid(f"Damage is at most {LARGEST_NUMBER}.")

    def events(self, called: DamageCall, show: Show) -> Events:
        call = Call("damage", called.who, damage=called.damage, save=called.save, why=called.why)
        return _queued(call, show)


class SendAfter(OnFighter, frozen=True):
    kind = "send-stalker"
    answer_type = Target

    def targets(self, show: Show) -> list[Fighter]:
        return [one for one in show.living() if one.hunter == NOBODY and show.pool]

    def events(self, target: Target, show: Show) -> Events:
        return _queued(Call("send", target.who), show)


class ShakeOff(OnFighter, frozen=True):
    kind = "shake-off"
    answer_type = Target

    def targets(self, show: Show) -> list[Fighter]:
        return [one for one in show.living() if one.hunter != NOBODY]

    def events(self, target: Target, show: Show) -> Events:
        return _queued(Call("shake-off", target.who), show)


class CancelCall(Aside[Show, Call], frozen=True):
    """Taking back a call that has yet to happen. Its form is also the list of those."""

    kind = "cancel-call"
    answer_type = Call

    def need(self, show: Show) -> Need:
        return Need.MATTERS

    def check(self, call: Call, show: Show) -> None:
        if call not in show.calls:
            raise Invalid("That call is no longer waiting.")

    def events(self, call: Call, show: Show) -> Events:
        return [ev.CallCancelled(call)]


class ToggleReach(OnFighter, frozen=True):
    kind = "reach"
    answer_type = Target

    def targets(self, show: Show) -> list[Fighter]:
        return [*show.stalkers.values()]

    def events(self, target: Target, show: Show) -> Events:
        return [ev.ReachSet(target.who, not show.stalkers[target.who].out_of_reach)]


class NewNumber(Target, frozen=True):
    number: Stat | Literal["full_hp", "full_wind"]
    value: Amount


class EditNumber(OnFighter, frozen=True):
    kind = "edit"
    answer_type = NewNumber

    def check(self, edit: NewNumber, show: Show) -> None:
        super().check(edit, show)
        if edit.number.endswith("hp") and edit.value < 1:
            raise Invalid("HP cannot be edited below 1. To kill someone, deal damage.")

    def events(self, edit: NewNumber, show: Show) -> Events:
        fighter = show.fighter(edit.who)
        numbers: dict[str, int] = {edit.number: edit.value}
        # HP and Wind never stand above their full values, so the other half of a pair follows.
        for now, full in (("hp", "full_hp"), ("wind", "full_wind")):
            if edit.number == now and edit.value > getattr(fighter, full):
                numbers = {full: edit.value, **numbers}
            elif edit.number == full and edit.value < getattr(fighter, now):
                numbers = {now: edit.value, **numbers}
        return [ev.NumberEdited(edit.who, n, getattr(fighter, n), v) for n, v in numbers.items()]


class Airtime(Struct, frozen=True):
    seconds: Annotated[int, Meta(ge=-3600, le=3600)]


class EditClock(Aside[Show, Airtime], frozen=True):
    kind = "edit-clock"
    answer_type = Airtime

    def check(self, added: Airtime, show: Show) -> None:
        # The turn under way is charged only when it ends, so allow for the most that it can cost.
        this_turn = show.length if show.pace.clock == "live" else show.pace.turn_seconds
        if added.seconds > (most := int(show.airtime + this_turn)):
            raise Invalid(f"No more than {most} seconds can be given back just now.")

    def events(self, added: Airtime, show: Show) -> Events:
        return [ev.ClockEdited(added.seconds)]


class EndShow(Aside[Show, bool], frozen=True):
    """Our addition: the buzzer goes now."""

    kind = "end-show"
    answer_type = bool

    def events(self, now: bool, show: Show) -> list[Event[Any]]:
        return [ev.CutShort(), TimeUp()] if now else []


class CueUp(Aside[Show, str], frozen=True):
    """A person hosting asks for a break, a one-liner or a new sector, after this turn."""

    kind = "cue-up"
    answer_type = str

    cues: tuple[str, ...]

    def check(self, cue: str, show: Show) -> None:
        if cue not in self.cues:
            raise Invalid("That cannot be cued now. Pick one of those on offer.")

    def events(self, cue: str, show: Show) -> Events:
        return [ev.Cued(cue)]


def _cue_up(show: Show) -> list[CueUp]:
    topics: tuple[Topic, ...] = ("one_liner", broadcast.next_break(show))
    cues: list[str] = [topic for topic in topics if broadcast.may_ask(show, topic)]
    cues += ["sector"] if broadcast.sectors_ahead(show) else []
    is_free = show.seating.human_gm and not (show.off_air or show.cued)
    return [CueUp(GM, tuple(cues))] if cues and is_free else []


HostAside = (
    CueUp
    | ChooseStalkers
    | CallCheck
    | DealDamage
    | SendAfter
    | ShakeOff
    | CancelCall
    | ToggleReach
    | EditNumber
    | EditClock
    | EndShow
)
_CALLS = (CallCheck(GM), DealDamage(GM), SendAfter(GM), ShakeOff(GM), ToggleReach(GM))


def host_asides(show: Show) -> list[HostAside]:
    if not show.cast:
        return [ChooseStalkers(GM)] if show.seating.human_gm and not show.over else []
    if show.over or not show.on_air or not show.living():
        return []
    if show.time_up:
        return [EditNumber(GM)]
    if not show.seating.human_gm:
        return [EditNumber(GM), EditClock(GM)]
    waiting = [CancelCall(GM)] if show.calls else []
    calls = [call for call in _CALLS if call.targets(show) and len(show.calls) < MOST_CALLS]
    return [*waiting, *_cue_up(show), *calls, EditNumber(GM), EditClock(GM), EndShow(GM)]
