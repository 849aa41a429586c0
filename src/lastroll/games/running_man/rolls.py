"""The kinds of roll in a show. Each knows what a total means, and whom it is about."""

from typing import ClassVar

from msgspec import Struct

from lastroll.engine.dice import Dice, Roll, dice
from lastroll.engine.state import NOBODY

TWO_D6 = dice(2, 6)


class Blow(Struct, frozen=True, gc=False):
    """Damage on its way: `dice`, if any, plus `amount`."""

    cause: str
    dice: Dice | None
    amount: int
    dodge: str  # what a Nimbleness check does to it: "negates", "halves" or "nothing"
    past_toughness: bool = False
    by: int = NOBODY
    dodge_penalty: int = 0

    def hp_lost(self, rolled: int, halved: bool, toughness: int) -> int:
        """Toughness comes off after any halving, and halves round down."""
        damage = (rolled + self.amount) // 2 if halved else rolled + self.amount
        return damage if self.past_toughness else max(0, damage - toughness)

    def bare(self) -> "Blow":
        """Only what bears on its damage, so that like blows share one remembered answer."""
        return Blow("", self.dice, self.amount, self.dodge, self.past_toughness)


class ShowRoll(Roll, frozen=True):
    """Any roll that Luck can move."""

    # Luck cannot push most totals past what their dice can show.
    bounded: ClassVar[bool] = True

    who: int  # the fighter whose roll it is

    def involves(self, id: int) -> bool:
        """Whether the roll is a fighter's own, or on them, or against their attack."""
        return id == self.who

    def reach(self, total: int, luck: int) -> range:
        """The totals that this much Luck can turn a total into, that total among them."""
        if self.bounded:
            return range(max(self.dice.low, total - luck), min(self.dice.high, total + luck) + 1)
        return range(total - luck, total + luck + 1)


class ChartRoll(ShowRoll, frozen=True):
    """A roll whose total is looked up. `chart` has a row's id for each total."""

    chart: tuple[str, ...]

    def outcome(self, total: int) -> str:
        return self.chart[total]


class Check(ShowRoll, frozen=True):
    """2d6, equal to or under a stat. A dodge carries the blow that it is against."""

    bounded = False

    target: int
    penalty: int = 0
    blow: Blow | None = None
    rolled: int | None = None  # the blow's dice, where they came first

    def outcome(self, total: int) -> bool:
        return total + self.penalty <= self.target

    def involves(self, id: int) -> bool:
        return id == self.who or (self.blow is not None and id == self.blow.by)


class StuntCheck(Check, frozen=True, kw_only=True):
    """A stunt's check, with what `lands` on the Stalker if it passes, and on its roller if not."""

    stalker: int
    lands: Blow
    backfire: Blow


class ChoiceCheck(Check, frozen=True, kw_only=True):
    """The check that one option of a choice calls for."""

    encounter: str
    option: int


class Damage(ShowRoll, frozen=True):
    blow: Blow
    targets: tuple[int, ...]

    def involves(self, id: int) -> bool:
        return id in self.targets or id == self.blow.by


class Healing(ShowRoll, frozen=True):
    targets: tuple[int, ...]

    def involves(self, id: int) -> bool:
        return id in self.targets
