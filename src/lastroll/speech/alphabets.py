"""Other alphabets and emoji, in letters that an English voice can sound out."""

import re
import unicodedata

from anyascii import anyascii

MOST_EMOJI = 3  # that are named in one line
_KEPT = "£€×÷°−–—…"  # for later steps, which know what they mean
_FOREIGN = re.compile(rf"[^\x00-\x7fÀ-ÿ{_KEPT}]+")
_NO_VOWELS = re.compile("[\u0590-\u06ff]")  # Hebrew and Arabic, which leave most unwritten
_HAN = re.compile("[\u3400-\u9fff]")
# Pinyin, as an English reader would have to spell it. Each syllable starts with a capital.
_PINYIN = {"X": "Sh", "Q": "Ch", "Zh": "J", "C(?!h)": "Ts", "i(?=[aou])": "y", "u(?=[aoi])": "w"}
_PINYIN |= {"ao": "ow", "ei|(?<=w)i": "ay", "ai": "igh", "ou": "oh"}
_PINYIN |= {"(?<![aeiou])e(?![a-z])": "uh", "i(?![a-z])": "ee", "u(?![a-z])": "oo"}
_DRAWING_TERMS = re.compile(r"\b(black|white|heavy|sign|symbol|with .*)\b")
_ARROWS = "→⟶➔➜➡"


def in_latin_letters(text: str) -> str:
    named = 0

    def sound_out(found: re.Match[str]) -> str:
        nonlocal named
        run = found[0]
        picture = next(filter(_is_picture, run), "")
        rest = "".join(" " if _is_picture(mark) else mark for mark in run if _has_sound(mark))
        named += bool(picture)
        # A row of emoji is one exclamation.
        name = f" {_name(picture)} " if picture and named <= MOST_EMOJI else ""
        return _transliterated(rest) + name

    text = re.sub(f"[{_ARROWS}]", " to ", re.sub("[·•]", ", ", re.sub("[™®©]", "", text)))
    text = re.sub(r"(?<=\d)(?=[¼½¾])", " and ", text)
    return _FOREIGN.sub(sound_out, unicodedata.normalize("NFKC", text))


def _is_picture(mark: str) -> bool:
    return unicodedata.category(mark) == "So"


def _has_sound(mark: str) -> bool:
    return unicodedata.category(mark)[0] != "C" and unicodedata.category(mark) not in ("Sk", "Me")


def _name(picture: str) -> str:
    name = unicodedata.name(picture, "").lower()
    if name.startswith("regional indicator"):
        return "flag"
    if name.startswith(("box drawings", "braille", "replacement")) or name.endswith("block"):
        return ""
    return name if name.startswith("face") else _DRAWING_TERMS.sub("", name)


def _transliterated(run: str) -> str:
    latin = anyascii(run)
    if _NO_VOWELS.search(run):
        latin = re.sub(r"['`]", "a", latin.lower())
        return re.sub(r"([sktdg]h|[^aeiou\W])(?=[^aeiou\W])(?<![sktdg](?=h))", r"\1a", latin)
    if _HAN.search(run):
        for spelling, sound in _PINYIN.items():
            latin = re.sub(spelling, sound, latin)
    return latin
