"""A portrait, put together from drawn parts: the same number always gives the same person."""

import re
from functools import cache
from pathlib import Path
from random import Random
from string import Template
from typing import Literal

import msgspec
from msgspec import Struct

from lastroll.tables.faces import COLOURS, HAIRSTYLES

Health = Literal["fit", "hurt", "critical", "dead", "memorial"]

INK = "#170d14"
TILES = (
    *("#ff5a4d", "#22b8cf", "#ffc531", "#9b6bff", "#4cc96a", "#ff7ac2"),
    *("#3d7bff", "#ff9330", "#b9e04a", "#d13fc4", "#9fe3e0", "#e9dcc0"),
)
SKINS = ("#ffdcc2", "#f6c39f", "#ecbf8c", "#dba36f", "#c4875a", "#a96c43", "#8b5535", "#70432b")
DARK_HAIR = ("#251a22", "#251a22", "#2b2438", "#44291e", "#63391f")
FAIR_HAIR = ("#f0c75a", "#c9501c", "#9a5a28", "#f5e6b3", "#8e2a1c")
GREY_HAIR = ("#e9e6e4", "#a9a6ad")
DYES = ("#ff3d9a", "#19c7b0", "#7a4dff", "#f5e6b3", "#e3262e", "#2f8cff")
CLOTHS = ("#c81e4a", "#12807c", "#5436b8", "#e8a013", "#1f56c4", "#f2ece0")


class Hair(Struct, frozen=True):
    """A hairstyle: whether `whiskers` and a `hat` go with it, and whether it `covers` the ears."""

    front: str
    back: str = ""
    whiskers: bool = False
    hat: bool = False
    covers: bool = False


class Whiskers(Struct, frozen=True):
    under: str = ""
    over: str = ""


class Features(Struct, frozen=True):
    """What is in `face.toml`."""

    jaws: list[str]
    ears: list[str]
    eyes: list[str]
    brows: list[str]
    noses: list[str]
    mouths: list[str]
    whiskers: list[Whiskers]
    marks: list[str]
    modern_marks: list[str]
    wrinkles: str
    eyewear: list[str]
    modern_eyewear: list[str]
    earrings: list[str]
    wounds: dict[str, str]


class Costume(Struct, frozen=True):
    """What a game dresses people in: a pattern for the tile, and some outfits and hats."""

    tile: str
    outfits: list[str]
    hats: list[str] = []
    modern: bool = True  # allows dyed hair, face paint and sunglasses


@cache
def features() -> Features:
    return msgspec.toml.decode(Path(__file__).with_name("face.toml").read_bytes(), type=Features)


@cache
def hairstyles() -> list[Hair]:
    drawn = Path(__file__).with_name("hair.toml").read_bytes()
    return list(msgspec.toml.decode(drawn, type=dict[str, Hair]).values())


class Person:
    """All that a face's number decides. Wounds change none of it."""

    def __init__(self, number: int, modern: bool) -> None:
        rng, parts = Random(number), features()
        self.hair = hairstyles()[number % HAIRSTYLES]

        def maybe(chance: float, among: list[str]) -> str:
            return rng.choice(among) if rng.random() < chance else ""

        old, bearded = rng.random() < 0.17, self.hair.whiskers and rng.random() < 0.55
        self.jaw, self.eye, self.brow = map(rng.choice, (parts.jaws, parts.eyes, parts.brows))
        self.nose, self.mouth = rng.choice(parts.noses), rng.choice(parts.mouths)
        self.other_brow = maybe(0.25, parts.brows) or self.brow
        self.whiskers = rng.choice(parts.whiskers) if bearded else Whiskers()
        marks = parts.marks + (parts.modern_marks if modern else [])
        eyewear = parts.eyewear + (parts.modern_eyewear if modern else [])
        self.marks = parts.wrinkles if old else maybe(0.45, marks)
        self.eyewear = maybe(0.25, eyewear)
        ears = rng.choice(parts.ears) + maybe(0.15 if self.hair.whiskers else 0.6, parts.earrings)
        self.ears = "" if self.hair.covers else ears
        self.width, self.tilt = rng.uniform(0.96, 1.16), rng.uniform(-6, 6)
        self.turn, self.eye_gap = rng.uniform(-1.8, 1.8), rng.uniform(9, 10.4)
        self.facing, self.outfit, self.hat = rng.choice((1, -1)), rng.getrandbits(8), rng.random()
        self.colours = _colours(rng, TILES[number % COLOURS], old, not self.hair.whiskers)
        if not modern:
            self.colours["dye"] = self.colours["hair"]


def _colours(rng: Random, tile: str, old: bool, made_up: bool) -> dict[str, str]:
    skin = rng.choice(SKINS)
    fair = rng.random() < (0.55 if skin in SKINS[:3] else 0.15)
    hair = rng.choice(GREY_HAIR if old else FAIR_HAIR if fair else DARK_HAIR)

    def against_tile(among: tuple[str, ...]) -> str:
        return rng.choice(sorted(among, key=lambda one: -_distance(one, tile))[:4])

    lipstick = made_up and rng.random() < 0.6
    return {
        "ink": INK,
        "tile": tile,
        "skin": skin,
        "shade": _mix(skin, "#4a1420", 0.3),
        "lip": rng.choice(("#d61f3c", "#8f1d4f")) if lipstick else _mix(skin, "#7a1428", 0.45),
        "hair": hair,
        "shine": _mix(hair, "#6b5560" if hair in GREY_HAIR else "#ffffff", 0.3),
        "brow": _mix(hair, INK, 0.15 if old else 0.55),
        "dye": against_tile(DYES) if rng.random() < 0.7 else hair,
        "cloth": against_tile(CLOTHS),
    }


def portrait(number: int, costume: Costume, health: Health) -> str:
    """A whole SVG document."""
    one = Person(number, costume.modern)
    wounds, outline = features().wounds, f"M-21 52V33l6-12 15-4 15 4 6 12v19L{one.jaw}z"
    # A hat comes off for a bandage.
    wears_hat = costume.hats and one.hair.hat and one.hat < 0.75 and health != "critical"
    tilt = one.tilt + (9 if health == "dead" else 0)
    pose = (
        f"translate(0 60) rotate({tilt:.1f}) "
        f"scale({one.facing * one.width:.2f} 1.04) translate(0 -60)"
    )
    layers = (
        f'<clipPath id="head"><path d="{outline}"/></clipPath>',
        '<path fill="$tile" stroke="none" d="M-50 0h100v100h-100z"/>',
        f'<g stroke="none">{costume.tile}</g>',
        wounds["alarm"] if health == "critical" else "",
        f'<g transform="{pose}">{one.hair.back}</g>',
        '<path fill="$shade" d="M-11 66h22v18l8 16h-38l8-16z"/>',
        costume.outfits[one.outfit % len(costume.outfits)],
        f'<g transform="{pose}">{one.ears}<path fill="$skin" stroke="none" d="{outline}"/>',
        '<path clip-path="url(#head)" fill="$shade" opacity=".55" stroke="none" '
        'd="M8 15l8 18-1 14 2 8-6 15-9 12h24V15z"/>',
        f'<path fill="none" d="{outline}"/>{one.marks}{one.whiskers.under}',
        f'<g transform="translate({one.turn:.1f})">{_expression(one, health)}</g>',
        one.hair.front,
        costume.hats[one.outfit // 7 % len(costume.hats)] if wears_hat else "",
        wounds["bandage"] if health == "critical" else "",
        "</g>",
        wounds["ribbon"] if health == "memorial" else "",
    )
    # A part that is the same on both sides is drawn once, inside <both>, and mirrored here.
    both = r'\1<g transform="scale(-1 1)">\1</g>'
    drawn = Template(re.sub("<both>(.*?)</both>", both, "".join(layers), flags=re.DOTALL))
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-50 0 100 100" width="500" height="500" '
        f'stroke="{INK}" stroke-width="1.7" stroke-linejoin="round" stroke-linecap="round">'
        f"{drawn.substitute(one.colours)}</svg>"
    )
    if health in ("dead", "memorial"):
        return re.sub("#[0-9a-f]{6}", lambda colour: _grey(colour[0]), svg)
    return svg


def _expression(one: Person, health: Health) -> str:
    wounds, hurt = features().wounds, health in ("hurt", "critical")
    left, right, mouth, eyewear = one.eye, one.eye, one.mouth, one.eyewear
    if health == "critical":
        left, mouth, eyewear = wounds["shut_eye"], wounds["gritted"], ""
    elif health == "dead":
        left, right, mouth, eyewear = *[wounds["crossed_eye"]] * 2, wounds["slack"], ""
    eyes = "".join(
        f'<g transform="scale({side} 1) translate({one.eye_gap:.1f} 47)">{eye}'
        f'<path fill="$brow" stroke="none" d="{brow}"/></g>'
        for side, eye, brow in ((-1, left, one.brow), (1, right, one.other_brow))
    )
    bruise, dressing = (wounds["bruise"], wounds["cut"] + wounds["plaster"]) if hurt else ("", "")
    return f"{bruise}{mouth}{one.whiskers.over}{one.nose}{eyes}{dressing}{eyewear}"


def _mix(colour: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def _distance(colour: str, other: str) -> int:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return sum(abs(a - b) for a, b in pairs)


def _grey(colour: str) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    # Lifted, so that a dark face keeps its features.
    light = 255 * ((0.3 * red + 0.55 * green + 0.15 * blue) / 255) ** 0.8
    return "#" + bytes(round(light * tint) for tint in (0.8, 0.83, 0.88)).hex()
