"""Numbers as they are said: counts, clocks, dice, money, years and ranks."""

import re
from collections.abc import Callable
from functools import partial

_SMALL = [
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    "nineteen",
]
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_LARGE = {10**9: "billion", 10**6: "million", 1000: "thousand", 100: "hundred"}
_RANKS = {"one": "first", "two": "second", "three": "third", "five": "fifth", "eight": "eighth"}
_RANKS |= {"nine": "ninth", "twelve": "twelfth"}
_MONEY = {"$": "dollar", "£": "pound", "€": "euro"}
_FRACTIONS = {"1/2": "a half", "1/3": "a third", "1/4": "a quarter", "3/4": "three quarters"}
_NUMBER = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?"
MOST_DIGITS = 12


def count(number: int) -> str:
    if number < 20:
        return _SMALL[number]
    if number < 100:
        return _TENS[number // 10 - 2] + (f"-{_SMALL[number % 10]}" if number % 10 else "")
    unit = next(unit for unit in _LARGE if unit <= number)
    many, rest = divmod(number, unit)
    return f"{count(many)} {_LARGE[unit]}" + (f" {count(rest)}" if rest else "")


def _digits(digits: str) -> str:
    return " ".join(_SMALL[int(digit)] for digit in digits[:MOST_DIGITS])


def _amount(written: str) -> str:
    whole, _, decimals = written.replace(",", "").partition(".")
    is_code = len(whole) > MOST_DIGITS or (len(whole) > 1 and whole[0] == "0")
    said = _digits(whole) if is_code else count(int(whole))
    return f"{said} point {_digits(decimals)}" if decimals else said


def _of(written: str, unit: str) -> str:
    return f"{_amount(written)} {unit}{'' if written == '1' else 's'}"


def _two_figures(figures: str) -> str:
    """The second half of a year, or of a time of day."""
    return f"oh {count(int(figures))}" if figures[0] == "0" else count(int(figures))


def _time_of_day(found: re.Match[str]) -> str:
    minutes = "" if found[2] in (None, "00") else _two_figures(found[2])
    return f"{count(int(found[1]))} {minutes} {found[3].upper()}-M"


def _clock(found: re.Match[str]) -> str:
    """A game's clock counts minutes and seconds."""
    minutes, seconds = str(int(found[1])), str(int(found[2]))
    parts = [_of(n, unit) for n, unit in ((minutes, "minute"), (seconds, "second")) if n != "0"]
    is_adjective = re.search(r"(?i)\b(this|the|an?) $", found.string[: found.start()])
    return " ".join(part.removesuffix("s") if is_adjective else part for part in parts) or "zero"


def _dice(found: re.Match[str]) -> str:
    sides = _amount(found[2])
    plural = ("es" if sides.endswith("x") else "s") if found[3] else ""
    return f"{_amount(found[1]) if found[1] else ''} D {sides}{plural}"


def _money(found: re.Match[str]) -> str:
    unit, (whole, _, cents) = _MONEY[found[1]], found[2].partition(".")
    if scale := (found[3] or "").strip().lower():
        scale = {"k": "thousand", "m": "million", "bn": "billion"}.get(scale, scale)
        return f"{_amount(found[2])} {scale} {unit}s"
    if len(cents) == 2:
        return _of(whole, unit) + (f" {count(int(cents))}" if int(cents) else "")
    return _of(found[2], unit)


def _rank(found: re.Match[str]) -> str:
    def last(word: re.Match[str]) -> str:
        return _RANKS.get(word[0]) or re.sub("y$", "ie", word[0]) + "th"

    return re.sub("[a-z]+$", last, _amount(found[1]))


def _year(found: re.Match[str]) -> str:
    century, year = found[1], found[2]
    if century == "20" and year[0] == "0":
        return count(int(century + year))
    return f"{count(int(century))} {'hundred' if year == '00' else _two_figures(year)}"


def _decade(found: re.Match[str]) -> str:
    century = count(int(found[1])) if found[1] else ""
    return f"{century} {count(int(found[2]))[:-1]}ies"


_RULES: list[tuple[str, Callable[[re.Match[str]], str]]] = [
    (r"\b(\d\d?)(?::([0-5]\d))? ?([ap])(?:m\b|\.m\.)", _time_of_day),
    (r"(?<![\d:])(\d\d?):([0-5]\d)(?!:?\d)", _clock),
    (r"(?<![a-z\d])(\d{1,3})?d(\d{1,3})(s)?(?![a-z\d])", _dice),
    (rf"([$£€])({_NUMBER})( (?:thousand|million|billion)\b|(?:k|m|bn)\b)?", _money),
    (r"\b(\d+)(?:st|nd|rd|th)\b", _rank),
    (r"'?\b(1\d|20)?([2-9]0)'?s\b", _decade),
    (r"(?<![\d,.])\b(19|20)(\d\d)\b(?![,.]\d|%)", _year),
    (r"(?<![\d/])(1/[234]|3/4)(?![\d/])", lambda found: _FRACTIONS[found[1]]),
    (_NUMBER, lambda found: _amount(found[0])),
]
_BETWEEN = [
    (r"(?<=\d)[-–](?=\d)", " to "),
    (r"(?<![\w-])[-–](?=\d)", " minus "),
    (r"(?<=\d)\+(?![ ]?[\dd])", " or more "),
    (r"#(?=\d)|\bNo\. (?=\d)", " number "),
    (r"(?<=\d) ?x ?(?=\d)|\bx(?=\d)|(?<=\d)x\b", " times "),
]


def say_numbers(text: str) -> str:
    """The text with no digit left in it."""
    text = re.sub(r"(?i)(\b\d*d\d+) ?[-–] ?(?=\d+\b)", r"\1 minus ", text)
    for pattern, words in _BETWEEN:
        text = re.sub(pattern, words, text)
    for pattern, say in _RULES:
        text = re.sub(pattern, partial(_set_apart, say), text, flags=re.IGNORECASE)
    return text


def _set_apart(say: Callable[[re.Match[str]], str], found: re.Match[str]) -> str:
    return f" {say(found)} "
