"""Cutting a line into pieces, so that it starts at once and each is made while the last plays."""

import re
from functools import lru_cache

from lastroll.speech.numerals import count
from lastroll.speech.words import speakable

# In characters. One slow core makes about 115 a second, and a voice says about 16.
LONGEST_FIRST = 38
LONGEST = 130
GROWTH = 5  # A piece may be this many times as long as all before it, and still be ready in time.
SHORTEST = 12  # that is worth cutting from a sentence

# Where a speaker would draw breath: before a word that joins clauses, or else one that leads a
# phrase.
_JOINS = {"and", "but", "or", "so", "because", "while", "when", "where", "which", "who", "that"}
_JOINS |= {"if", "until", "unless", "before", "after", "as", "than", "then", "like", "without"}
_LEADS = {"in", "on", "at", "to", "for", "from", "with", "by", "into", "onto", "through", "under"}
_LEADS |= {"behind", "across", "against", "between", "about", "over", "is", "are", "was", "were"}
_LEADS |= {"has", "have", "had", "will", "would", "can"}
_ARTICLES = {"a", "an", "the", "your", "our", "my", "their", "his", "its", "every", "no"}
_NEVER_LAST = _JOINS | _LEADS | _ARTICLES | {"of", "d", "very", *map(count, range(100))}


@lru_cache(maxsize=2048)
def pieces(text: str) -> tuple[str, ...]:
    """What is said for a line, in order. No piece runs over the end of a sentence."""
    cut: list[str] = []
    # Piper hurries over a colon, and a quotation then runs into the words before it.
    for sentence in re.split(r"(?<=[.!?:]) ", speakable(text)):
        while sentence:
            longest = min(LONGEST, max(LONGEST_FIRST, GROWTH * sum(map(len, cut))))
            end = len(sentence) if len(sentence) <= longest else _best_cut(sentence, longest)
            cut.append(sentence[:end])
            sentence = sentence[end:].lstrip()
    return tuple(cut)


def _best_cut(sentence: str, longest: int) -> int:
    """The space to cut at: a comma if there is one, then a new clause, then a new phrase."""

    def merit(space: int) -> tuple[int, int]:
        before = sentence[:space].rpartition(" ")[2].lower()
        after = sentence[space + 1 :].partition(" ")[0].lower()
        is_stub = min(space, len(sentence) - space) < SHORTEST
        if before[-1] in ",;":
            return 4 if is_stub else 7, space
        if is_stub or before in _NEVER_LAST or before.endswith("'s"):
            return 0, space
        return 6 if after in _JOINS else 5 if after in _LEADS else 1 + (after in _ARTICLES), space

    spaces = [found.start() for found in re.finditer(" ", sentence[: longest + 1])]
    return max(spaces, key=merit, default=longest)
