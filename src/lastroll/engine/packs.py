"""Packs: a game's charts, numbers and words as data, each extending another."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, ClassVar

import msgspec
from msgspec import Struct

from lastroll.engine.dice import Dice, parse_dice
from lastroll.engine.errors import Invalid
from lastroll.engine.text import tidy

DEFAULT_RULES = "as-written"


class Part(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Any table of a pack file."""


class Pack(Part, frozen=True, kw_only=True):
    """What every pack says about itself. `house_rules` marks rules that are not the author's."""

    game: str
    name: str
    summary: str
    house_rules: bool = True
    recommended_for_software: bool = False  # offered first when the software is the GM


class Rulebook:
    """A pack made ready for play. Each game's subclass adds the look-ups that its rules use."""

    pack_type: ClassVar[type[Pack]]
    built_in: ClassVar[Path]  # the folder of packs; a name starting with _ is only a base

    def __init__(self, pack: Any) -> None:
        self.pack: Pack = pack

    @classmethod
    def problems(cls, pack: Any) -> list[str]:
        """What is wrong with a well-formed pack, each as `key: cause`."""
        return []


def overlay(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Tables merge key by key. Anything else, lists included, is replaced."""
    merged = dict(base)
    for key, value in changes.items():
        both = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = overlay(base[key], value) if both else value
    return merged


def _resolve(book: type[Rulebook], text: bytes) -> dict[str, Any]:
    data: dict[str, Any] = tidy(tomllib.loads(text.decode("utf-8-sig")))
    if base := data.pop("extends", None):
        return overlay(_resolve(book, (book.built_in / f"{base}.toml").read_bytes()), data)
    return data


def read_pack(book: type[Rulebook], text: bytes, source: str) -> Rulebook:
    """The rulebook that a pack file describes. `source` names the file in errors."""
    return from_data(book, _resolve(book, text), source)


def from_data(book: type[Rulebook], data: Any, source: str) -> Rulebook:
    """The rulebook for a whole pack, as `to_data` gives it and a save carries it."""
    try:
        pack = msgspec.convert(data, book.pack_type, dec_hook=lambda _, text: parse_dice(text))
    except msgspec.ValidationError as problem:
        raise Invalid(f"{source}: {problem}") from None
    if problems := book.problems(pack):
        raise Invalid("\n".join(f"{source}: {problem}" for problem in problems))
    return book(pack)


def to_data(rules: Rulebook) -> dict[str, Any]:
    data: dict[str, Any] = msgspec.json.decode(
        msgspec.json.encode(rules.pack, enc_hook=Dice.__repr__)
    )
    return data
