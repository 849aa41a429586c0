"""Checks data against a pack's types, and names every misfit in a non-programmer's words.

msgspec would stop at the first, and a pack's writer wants them all at once.
"""

import re
from functools import cache
from typing import Any

from msgspec import Struct, inspect

from lastroll.engine.dice import parse_dice
from lastroll.engine.text import quoted, suggestion, tidy

# These hold wherever a type sets no limit of its own.
LONGEST_TEXT = 600
LONGEST_LIST = 500
LARGEST_NUMBER = 999
LONGEST_ID = 40
# Exact odds follow every total, so this keeps the chances on buttons instant. It is 20d6.
HIGHEST_TOTAL = 120
MOST_PROBLEMS = 50

_ID = re.compile(rf"[\w-]{{1,{LONGEST_ID}}}")
_shape_of = cache(inspect.type_info)


class Part(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Any table of a pack file."""


class _Misfit(Exception):
    """Why one value does not fit."""


class _Enough(Exception):
    """Nobody would read more problems than these."""


def fit(data: Any, kind: type[Part], base: Any = None) -> tuple[Any, dict[str, str]]:
    """Clean data that converts to `kind`, and the cause of the trouble at each key that has any.

    A misfit gives way to its value in `base`, or to a stand-in, so that the rest of the pack can
    still be checked. With very many problems, the data is None.
    """
    fitting = _Fitting()
    try:
        return fitting.value(data, _shape_of(kind), base, ""), fitting.problems
    except _Enough:
        return None, fitting.problems


class _Fitting:
    """One walk down the data and its type together, which notes each problem and goes on."""

    def __init__(self) -> None:
        self.problems: dict[str, str] = {}

    def note(self, key: str, cause: str) -> None:
        self.problems[key.lstrip(".") or "the pack"] = cause
        if len(self.problems) > MOST_PROBLEMS:
            raise _Enough

    def value(self, value: Any, shape: inspect.Type, base: Any, key: str) -> Any:
        try:
            return self._fitted(value, shape, base, key)
        except _Misfit as misfit:
            self.note(key, str(misfit))
            return _stand_in(shape, base)

    def _fitted(self, value: Any, shape: inspect.Type, base: Any, key: str) -> Any:
        match shape, value:
            case inspect.StrType(), str():
                return _text(tidy(value), shape)
            case inspect.Metadata(), _:
                return self._fitted(value, shape.type, base, key)
            case inspect.StructType(), dict():
                return self._table(value, shape, base, key)
            case inspect.DictType(), dict():
                return self._entries(value, shape, base, key)
            case inspect.VarTupleType(), list() | tuple():
                _count(value, shape.min_length, shape.max_length)
                return self._items(value, [shape.item_type] * len(value), key)
            case inspect.TupleType(), list() | tuple() if len(value) == len(shape.item_types):
                return self._items(value, list(shape.item_types), key)
            case inspect.UnionType(), _:
                # Of `Dice | None`, it is the dice whose complaint is of use.
                complaints = []
                for option in shape.types:
                    try:
                        return self._fitted(value, option, base, key)
                    except _Misfit as misfit:
                        complaints.append(misfit)
                raise complaints[0]
            case inspect.CustomType(), str():
                return _dice(tidy(value))
            case inspect.LiteralType(), str():
                return _one_of(tidy(value).lower(), shape)
            case inspect.IntType(), str() if re.fullmatch(r"[+-]?\d{1,9}", value):
                return self._fitted(int(value), shape, base, key)
            case inspect.IntType(), int() if type(value) is int and value in _span(shape):
                return value
            case inspect.BoolType(), bool():
                return value
            case inspect.NoneType(), None | False:
                return None
        raise _Misfit(f"this must be {_wanted(shape)}, not {_shown(value)}")

    def _table(self, table: dict[Any, Any], shape: inspect.StructType, base: Any, key: str) -> Any:
        names = [field.encode_name for field in shape.fields]
        for name in table:
            if name not in names:
                self.note(_under(key, name), f"unknown key; {suggestion(str(name), names)}")
        fitted = {}
        for name, field in zip(names, shape.fields, strict=True):
            if name in table:
                fitted[name] = self.value(table[name], field.type, _in(base, name), f"{key}.{name}")
            elif field.required:
                self.note(f"{key}.{name}", f"this is missing; it must be {_wanted(field.type)}")
                fitted[name] = _stand_in(field.type, _in(base, name))
        return fitted

    def _entries(self, table: dict[Any, Any], shape: inspect.DictType, base: Any, key: str) -> Any:
        _count(table, shape.min_length, shape.max_length)
        fitted = {}
        for written, entry in table.items():
            try:
                id = self._id(written, shape.key_type)
            except _Misfit as misfit:
                self.note(_under(key, written), str(misfit))
            else:
                fitted[id] = self.value(entry, shape.value_type, _in(base, id), f"{key}.{id}")
        return fitted if len(fitted) >= (shape.min_length or 0) else _stand_in(shape, base)

    def _id(self, written: Any, shape: inspect.Type) -> Any:
        if shape == inspect.StrType() and not _ID.fullmatch(str(written)):
            raise _Misfit(f"an id is up to {LONGEST_ID} letters, digits and hyphens, like big-bob")
        return self._fitted(written, shape, None, "")

    def _items(self, items: Any, shapes: list[inspect.Type], key: str) -> list[Any]:
        return [
            self.value(item, shape, None, f"{key}[{number}]")
            for number, (item, shape) in enumerate(zip(items, shapes, strict=True), 1)
        ]


def _in(base: Any, name: str) -> Any:
    return base.get(name) if isinstance(base, dict) else None


def _under(key: str, name: Any) -> str:
    return f"{key}.{tidy(str(name)[: LONGEST_ID + 1])}"


def _text(text: str, shape: inspect.StrType) -> str:
    if len(text) > (most := shape.max_length or LONGEST_TEXT):
        raise _Misfit(f"keep this to {most} characters; it has {len(text)}")
    if shape.min_length and not text:
        raise _Misfit("this cannot be empty")
    return text


def _dice(text: str) -> str:
    try:
        dice = parse_dice(text[:LONGEST_ID])
    except ValueError as problem:
        raise _Misfit(str(problem)) from None
    if dice.high > HIGHEST_TOTAL or len(text) > LONGEST_ID:
        raise _Misfit(f"{dice} can roll {dice.high}; a pack's dice stop at {HIGHEST_TOTAL}")
    return dice.name


def _one_of(text: str, shape: inspect.LiteralType) -> str:
    if text not in shape.values:
        raise _Misfit(
            f"{quoted(text)} is unknown; {suggestion(text, list(map(str, shape.values)))}"
        )
    return text


def _count(entries: Any, least: int | None, most: int | None) -> None:
    if len(entries) > (most := most or LONGEST_LIST):
        raise _Misfit(f"this holds at most {most}, not {len(entries)}")
    if len(entries) < (least or 0):
        raise _Misfit(f"this needs at least {least}, not {len(entries)}")


def _span(shape: inspect.IntType) -> range:
    low = -LARGEST_NUMBER if shape.ge is None else shape.ge
    return range(low, (LARGEST_NUMBER if shape.le is None else shape.le) + 1)


def _wanted(shape: inspect.Type) -> str:
    match shape:
        case inspect.Metadata():
            return _wanted(shape.type)
        case inspect.IntType():
            return f"a whole number from {_span(shape)[0]} to {_span(shape)[-1]}"
        case inspect.BoolType():
            return "true or false, without quotes"
        case inspect.StrType():
            return 'text in "quotes"'
        case inspect.CustomType():
            return 'dice in quotes, like "3d6"'
        case inspect.LiteralType():
            return f"one of {', '.join(map(quoted, map(str, shape.values)))}"
        case inspect.VarTupleType():
            return "a list in [square brackets]"
        case inspect.TupleType():
            return f"a list of {len(shape.item_types)} in [square brackets]"
    return "a table of keys, under a [heading] or in { braces }"


def _shown(value: Any) -> str:
    match value:
        case bool():
            return str(value).lower()
        case int() | float():
            return str(value) if abs(value) < 10**9 else "a number that large"
        case str():
            return quoted(tidy(value[:LONGEST_TEXT]))
        case list() | tuple():
            return f"a list of {len(value)}"
        case dict():
            return "a table"
    return "empty" if value is None else "a date or a time"


def _stand_in(shape: inspect.Type, base: Any = None) -> Any:
    """Any value that fits."""
    if base is not None:
        return base
    match shape:
        case inspect.Metadata():
            return _stand_in(shape.type)
        case inspect.UnionType():
            return _stand_in(shape.types[0])
        case inspect.StructType():
            return {f.encode_name: _stand_in(f.type) for f in shape.fields if f.required}
        case inspect.DictType():
            return {str(n): _stand_in(shape.value_type) for n in range(shape.min_length or 0)}
        case inspect.VarTupleType():
            return [_stand_in(shape.item_type)] * (shape.min_length or 0)
        case inspect.TupleType():
            return list(map(_stand_in, shape.item_types))
        case inspect.IntType():
            return max(0, _span(shape)[0])
        case inspect.LiteralType():
            return shape.values[0]
        case inspect.BoolType():
            return False
    return "1d6"  # both text and dice
