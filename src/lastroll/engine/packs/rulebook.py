"""Packs: a game's charts, numbers and words as data, each extending another.

Whatever these functions are given, they return a rulebook or raise `Invalid`, with a line for each
problem: `file: key: cause`.
"""

import re
from collections.abc import Collection, Mapping
from functools import cache
from pathlib import Path, PurePath
from typing import Annotated, Any, ClassVar, Self, TypeVar

import msgspec
from msgspec import Meta

from lastroll.engine.dice import Dice, parse_dice
from lastroll.engine.errors import Invalid
from lastroll.engine.packs.charts import is_chart, rows_left
from lastroll.engine.packs.files import LARGEST_FILE, parse
from lastroll.engine.packs.validation import MOST_PROBLEMS, Part, fit
from lastroll.engine.text import Phrase, listed, name_key, quoted, suggestion, tidy

DEFAULT_RULES = "as-written"
NEUTRAL = "neutral"  # a base with no setting of its own, which is not offered for play
LONGEST_PACK_NAME = 60
DEFAULT_SPEAKER = "en_US-john-medium"
# A whole pack is a file and the built-in pack that it extends, which may be twice as large.
LARGEST_PACK = 3 * LARGEST_FILE


class Pack(Part, frozen=True, kw_only=True):
    """What every pack says about itself. `house_rules` marks rules that are not the author's."""

    game: str
    name: Annotated[str, Meta(min_length=1, max_length=LONGEST_PACK_NAME)]
    summary: Phrase
    house_rules: bool = True
    recommended_for_software: bool = False  # offered first when the software is the GM
    speaker: str = DEFAULT_SPEAKER  # the Piper voice that says the GM's lines


def speaker_problem(name: str) -> str:
    """Why this cannot name a voice, if it cannot. The name becomes a file's, so it is no path."""
    if re.fullmatch(r"en_[A-Z]{2}-[a-z0-9_]{1,40}-(x_low|low|medium|high)", name):
        return ""
    return f"{quoted(tidy(name))} does not name an English Piper voice, such as {DEFAULT_SPEAKER}"


class Rulebook:
    """A pack made ready for play. A game's subclass adds the look-ups that its rules use."""

    pack_type: ClassVar[type[Pack]] = Pack
    # The folder of packs. A name that starts with _ is not one to play.
    built_in: ClassVar[Path] = Path(__file__).with_name("plain")
    # What stands in for the game's own, in a pack with another setting.
    pitch: str = ""
    in_brief: tuple[str, ...] = ()
    bot_names: tuple[str, ...] = ()

    def __init__(self, pack: Any) -> None:
        self.pack: Pack = pack

    @property
    def title(self) -> str:
        return f"{self.pack.name} (house rules)" if self.pack.house_rules else self.pack.name

    @classmethod
    def problems(cls, pack: Any) -> list[str]:
        """What is wrong with a well-formed pack, each as `key: cause`."""
        return []

    def plays_like(self, built_in: Self) -> bool:
        """Whether it is a built-in pack's rules, though perhaps in an earlier release's words."""
        return self.pack == built_in.pack

    def cautions(self) -> list[str]:
        """What is allowed but may not be meant, each as `key: cause`."""
        return []


R = TypeVar("R", bound=Rulebook)


def overlay(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Tables merge key by key, and charts total by total. Anything else, lists too, is replaced.

    `false` takes away anything that is not a switch.
    """
    merged = dict(base)
    if is_chart(base):
        merged["rows"] = rows_left(base, changes)
    for key, value in changes.items():
        if isinstance(value, dict) and isinstance(merged.get(key), dict):
            merged[key] = overlay(merged[key], value)
        elif value is False and not isinstance(merged.get(key, False), bool):
            del merged[key]
        else:
            merged[key] = value
    return merged


def built_in_names(book: type[Rulebook]) -> list[str]:
    """The built-in packs, the author's own rules first."""
    names = (path.stem for path in book.built_in.glob("[!_]*.toml"))
    return sorted(names, key=lambda name: (name != DEFAULT_RULES, name))


def base_names(book: type[Rulebook]) -> list[str]:
    """What a pack file may extend."""
    has_neutral = (book.built_in / f"_{NEUTRAL}.toml").is_file()
    return [*built_in_names(book), *([NEUTRAL] if has_neutral else [])]


@cache
def _built_in_data(folder: Path, name: str) -> dict[str, Any]:
    path = folder / f"{name}.toml"
    if name == NEUTRAL and not path.is_file():
        path = path.with_name(f"_{path.name}")
    data = parse(path.read_bytes(), path.name)
    if not (extends := data.pop("extends", None)):
        return data
    base = _built_in_data(folder, extends)
    return overlay(base | _emptied(data.pop("replace", []), base, path.name), data)


def read_built_in(book: type[R], name: str) -> R:
    return _checked(book, _built_in_data(book.built_in, name), f"{name}.toml")


def game_of(text: bytes, source: str, games: Collection[str]) -> str:
    """Which of `games` a pack file says that it is for."""
    data = parse(text, tidy(source))
    game = data.get("game")
    if not isinstance(game, str) or game not in games:
        lines = listed([f'game = "{id}"' for id in games], "or")
        empty = "" if data else ". This file is empty"
        raise Invalid(
            f"{tidy(source)}: game: above its first [heading], a pack says {lines}{empty}"
        )
    return game


def base_of(text: bytes, source: str) -> str:
    """The built-in pack that a sound pack file extends."""
    return _base_name(parse(text, tidy(source)).get("extends", DEFAULT_RULES))


def _base_name(extends: Any) -> str:
    return name_key(str(extends)[:LONGEST_PACK_NAME])


def read_pack(book: type[Rulebook], text: bytes, source: str) -> Rulebook:
    """The rulebook that somebody's pack file describes. `source` names the file in errors."""
    source = tidy(source)
    changes = parse(text, source)
    _check_game(book, changes, source)
    extends, names = _base_name(changes.pop("extends", DEFAULT_RULES)), base_names(book)
    if extends not in names:
        choices = listed(list(map(quoted, names)), "or")
        raise Invalid(f"{source}: extends: this names a built-in pack, so {choices}")
    base = _built_in_data(book.built_in, extends)

    # Nobody's own rules may pass for the author's, or for ours.
    own = {
        "name": PurePath(source).stem[:LONGEST_PACK_NAME].strip() or "House rules",
        "summary": f"House rules, on top of {base['name']}.",
        "recommended_for_software": False,
    }
    emptied = _emptied(changes.pop("replace", []), base, source)
    whole = overlay(base | own | emptied, changes) | {"house_rules": True}
    return _checked(book, whole, source, base)


def _emptied(replace: Any, base: Mapping[str, Any], source: str) -> dict[str, Any]:
    """An empty table for each heading that a file's `replace` key lists."""
    if not (isinstance(replace, list) and all(isinstance(key, str) for key in replace)):
        raise Invalid(f"{source}: replace: this must be a list of headings, each in quotes")
    tables = [key for key, value in base.items() if isinstance(value, dict)]
    for key in replace:
        if key not in tables:
            raise Invalid(f"{source}: replace: {quoted(key)} is unknown; {suggestion(key, tables)}")
    return {key: {} for key in replace}


def from_data(book: type[Rulebook], data: Any, source: str) -> Rulebook:
    """The rulebook for a whole pack, as `to_data` gives it and a save carries it."""
    source = tidy(source)
    try:
        size = len(msgspec.json.encode(data))
    except (TypeError, ValueError, OverflowError, RecursionError):
        raise Invalid(f"{source}: this is not a pack") from None
    if size > LARGEST_PACK:
        raise Invalid(f"{source}: a whole pack is at most {LARGEST_PACK // 1024} KB")
    if isinstance(data, dict):
        _check_game(book, data, source)
    return _checked(book, data, source)


def to_data(rules: Rulebook) -> dict[str, Any]:
    data: dict[str, Any] = msgspec.json.decode(
        msgspec.json.encode(rules.pack, enc_hook=Dice.__repr__)
    )
    return data


def _check_game(book: type[Rulebook], data: Mapping[str, Any], source: str) -> None:
    wanted = _built_in_data(book.built_in, DEFAULT_RULES)["game"]
    if isinstance(game := data.get("game"), str) and game != wanted:
        theirs = quoted(tidy(game))
        raise Invalid(f"{source}: game: this pack is for {theirs}, not {quoted(wanted)}")


def _checked(book: type[R], data: Any, source: str, base: Any = None) -> R:
    """The rulebook for a whole pack, if it fits the pack's types and passes the game's checks."""
    clean, misfits = fit(data, book.pack_type, base)
    problems = [f"{key}: {cause}" for key, cause in misfits.items()]
    if clean is not None:
        pack = msgspec.convert(clean, book.pack_type, dec_hook=lambda _, text: parse_dice(text))
        # Misfits were given stand-in values, so what the game finds wrong under their keys is not
        # the writer's doing. Bad dice spoil their whole table.
        spoiled = tuple(key.removesuffix(".dice") + end for key in misfits for end in ":.[")
        problems += [found for found in book.problems(pack) if not found.startswith(spoiled)]
        if problem := speaker_problem(pack.speaker):
            problems.append(f"speaker: {problem}")
        # A save must be able to carry the pack, with every default written out.
        if len(msgspec.json.encode(pack, enc_hook=Dice.__repr__)) > LARGEST_PACK:
            problems.append(f"a whole pack is at most {LARGEST_PACK // 1024} KB")
        if not problems:
            return book(pack)
    if len(problems) > MOST_PROBLEMS:
        problems[MOST_PROBLEMS:] = [f"there is more wrong than these first {MOST_PROBLEMS}"]
    raise Invalid("\n".join(f"{source}: {problem}" for problem in problems))
