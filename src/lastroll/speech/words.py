"""A line as written, turned into plain words that a voice reads rightly."""

import re

from lastroll.speech.alphabets import in_latin_letters
from lastroll.speech.numerals import count, say_numbers

LONGEST_LINE = 600  # characters that are said: about forty seconds
LONGEST_WORD = 24

_TITLES = {
    **{"Mr": "Mister", "Mrs": "Missus", "Ms": "Miz", "Dr": "Doctor", "Prof": "Professor"},
    **{"Sgt": "Sergeant", "Cpl": "Corporal", "Pvt": "Private", "Lt": "Lieutenant"},
    **{"Capt": "Captain", "Cpt": "Captain", "Cmdr": "Commander", "Mt": "Mount"},
}
_SHORT_FORMS = {
    **{"hp": "hit points", "vs": "versus", "etc": "et cetera", "ok": "okay", "jr": "junior"},
    **{"e.g": "for example", "i.e": "that is", "w/o": "without", "pls": "please", "plz": "please"},
    **{"omg": "oh my god", "idk": "I don't know", "btw": "by the way", "tbh": "to be honest"},
    **{"km": "kilometres", "kg": "kilos", "mph": "miles an hour", "lbs": "pounds"},
}
_SYMBOLS = {
    **{"&": "and", "+": "plus", "−": "minus", "×": "times", "÷": "divided by", "=": "equals"},
    **{"%": "percent", "@": "at", "°": "degrees", "$": "dollars", "£": "pounds", "€": "euros"},
}
_INITIALS = {"APC", "ATM", "CEO", "CIA", "DNA", "EMP", "ETA", "FBI", "IOU", "IRS", "KIA", "RIP"}
_INITIALS |= {"SOS", "UFO", "USA", "USB", "VIP"}
_TWO_LETTER_WORDS = {"AH", "AM", "AN", "AS", "AT", "AW", "BE", "BO", "BY", "DO", "ED", "EH", "GO"}
_TWO_LETTER_WORDS |= {"HA", "HE", "HI", "HO", "IF", "IN", "IS", "IT", "JO", "MA", "ME", "MY", "NO"}
_TWO_LETTER_WORDS |= {"OF", "OH", "OI", "ON", "OR", "OW", "SO", "TO", "UH", "UP", "US", "WE", "YO"}
_ROMAN = ["II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]


def speakable(text: str) -> str:
    """Only letters, apostrophes, hyphens and the marks `.,!?:;`. It may come to nothing."""
    text = in_latin_letters(text[: 2 * LONGEST_LINE].replace("…", "..."))
    text = re.sub(r"\b(?:https?://|www\.)\S*[\w/]", "a link", text)
    text = re.sub(r"(?<![^\s(])(?:[:;]-?[()DP]|<3)(?![\w])", " ", text)  # faces made of marks
    text = re.sub(r"(?i)\b1 ?HP\b", "1 hit point", text)
    text = re.sub(r"(?i)\b(\d+)/(\d+)(?= ?HP\b)", r"\1 of \2", text)
    text = say_numbers(text)
    text = re.sub(rf"\b({'|'.join(_TITLES)})\b\.?", lambda found: _TITLES[found[1]], text)
    text = re.sub(r"(?i)\b(vs|e\.g|i\.e)\.", r"\1", text)
    short = "|".join(map(re.escape, _SHORT_FORMS))
    text = re.sub(
        rf"(?i)(?<![\w'])({short})(?![\w'])", lambda it: _SHORT_FORMS[it[1].lower()], text
    )
    text = re.sub(r"\b(?:[A-Z]\.){2,}", _dotted, text)
    text = re.sub(f"[{''.join(_SYMBOLS)}]", lambda found: f" {_SYMBOLS[found[0]]} ", text)
    text = re.sub(r"[^\W\d_]+(?:'[^\W\d_]+)*", _word, text)
    return _shortened(_punctuated(text))


def _dotted(initials: re.Match[str]) -> str:
    return "-".join(initials[0][::2]).replace("A", "eigh")  # It would pass for the article.


def _word(found: re.Match[str]) -> str:
    if len(found[0]) > 1 and found[0] in _ROMAN:
        return count(_ROMAN.index(found[0]) + 2)
    word = re.sub(r"(?i)(.)\1{2,}", r"\1\1", found[0])
    if word.isupper() and len(word) > 1 and not _is_initials(word.partition("'")[0]):
        word = word.lower()
    word = re.sub(r"(?<=[a-z])(?<!Mc)(?<!Mac)(?=[A-Z][a-z])", " ", word)  # RunTogether
    return " ".join(part[:LONGEST_WORD] for part in word.split())


def _is_initials(capitals: str) -> bool:
    """Whether they are spelled out, and not a word that is being shouted."""
    if len(capitals) == 2:
        return capitals not in _TWO_LETTER_WORDS
    return capitals in _INITIALS or (len(capitals) <= 4 and not re.search("[AEIOUYÀ-Ý]", capitals))


def _punctuated(text: str) -> str:
    """One mark at each pause. Piper would take `[[…]]` for phonemes, and read `*` by its name."""
    text = re.sub(r"\s-+\s|-{2,}|[–—()]", ", ", text)
    text = re.sub(r"\.{2,}(?=\s*[a-z])", ", ", text)
    text = re.sub(r"(?<=[a-z])\.(?=(?:com|org|net)\b)", " dot ", text)
    text = re.sub(r"[^A-Za-zÀ-ÿ'.,!?:;-]", " ", text)
    text = re.sub(r"(?<![^\W_])['-]+|['-]+(?![^\W_])", " ", text)
    text = re.sub(r"\s*[.,!?:;][\s.,!?:;]*", _strongest, text)
    text = " ".join(text.lstrip(" .,!?:;").split()).rstrip(",:;")
    return text if not text or text[-1] in ".!?" else f"{text}."


def _strongest(marks: re.Match[str]) -> str:
    return next(mark for mark in "?!.:;," if mark in marks[0]) + " "


def _shortened(text: str) -> str:
    if len(text) <= LONGEST_LINE:
        return text
    start = text[:LONGEST_LINE]
    end = max(map(start.rfind, ".!?"))
    if end > LONGEST_LINE // 2:
        return start[: end + 1]
    return f"{(start.rpartition(' ')[0] or start[:-1]).rstrip('.,!?:;-')}."
