"""The six stats that contestants and Stalkers share."""

from typing import Literal, get_args

from msgspec import Struct, structs

from lastroll.engine.errors import Invalid

Stat = Literal["strength", "toughness", "nimbleness", "wind", "hp", "luck"]
STATS: tuple[Stat, ...] = get_args(Stat)
STAT_NAMES: dict[str, str] = {stat: "HP" if stat == "hp" else stat.title() for stat in STATS}


class Build(Struct, frozen=True, gc=False):
    """Starting stats, written `St,To,Nb,Wi,HP,Lk`."""

    strength: int
    toughness: int
    nimbleness: int
    wind: int
    hp: int
    luck: int

    @classmethod
    def parse(cls, text: str) -> "Build":
        try:
            return cls(*map(int, text.split(",")))
        except (TypeError, ValueError):
            raise Invalid(
                f"{text!r} is not a build. Give six whole numbers, St,To,Nb,Wi,HP,Lk, "
                "as in 7,7,7,6,7,6."
            ) from None

    def numbers(self) -> tuple[int, ...]:
        return structs.astuple(self)

    def __str__(self) -> str:
        return ",".join(map(str, self.numbers()))
