"""The story cut into moments: one picture and one thing said, which a room can take in at once."""

import re
from collections.abc import Sequence
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from lastroll.engine.display.story import Card, Line, Tone

MOST_WORDS = 30  # on screen at once
SHORT = 14  # words, in a line that can stand beside a picture
SHORTEST_PAGE = 16  # words, that a picture must leave room for
CAPTION_WORDS_A_SECOND = 3
NEWS_WORDS_A_SECOND = 5
USUAL_BEAT = 2  # seconds, at which those speeds hold


class Moment(Struct):
    """What is on screen: a card, dice or news, over a caption that may take several pages."""

    last: int  # the place of its last line, among those that it was cut from
    who: tuple[int, ...] = ()  # is in the picture
    tone: Tone = "plain"
    card: Card | None = None
    rolls: tuple[Line, ...] = ()
    landed: bool = False  # The room has seen these dice already.
    news: tuple[Line, ...] = ()
    caption: str = ""
    voiced: Line | None = None  # whose spoken words the caption is

    @property
    def kicker(self) -> str:
        return self.card.kicker if self.card and _count(self.card.kicker) <= SHORT else ""

    @property
    def subtitle(self) -> str:
        """The card's own text, unless the caption has it, or there is no room."""
        text = self.card.text if self.card else ""
        return "" if text.strip("“”") in self.caption or _count(text) > SHORT else text

    @property
    def is_quotation(self) -> bool:
        return bool(self.card and re.fullmatch("“[^“]*”", self.card.text))

    @property
    def titles_dice(self) -> bool:
        """Whether dice must say what they are for: they are new, and no news has led up to them."""
        return not self.landed and all(line.spoken for line in self.news)

    @property
    def results(self) -> list[Line]:
        """The news that is shown large, in a word or two."""
        return [line for line in self.news if line.shot.result]

    def results_of(self, who: int) -> list[Line]:
        return [line for line in self.results if line.subject == who]

    @property
    def after_dice(self) -> list[Line]:
        """The news that follows from its dice, and so stands under them."""
        return [line for line in self.news if line.spoken] if self.rolls else []

    @property
    def picture_words(self) -> int:
        title = self.card.title if self.card and not self.is_quotation else ""
        news = [
            f"{line.shot.result} {line.shot.words}" if line.shot.result else line.shown
            for line in self.news
        ]
        rolls = [
            f"{line.shot.words or roll.why if self.titles_dice else ''} {roll.outcome}"
            for line in self.rolls[:1]
            if (roll := line.roll)
        ]
        # Many people's results are taken in at a glance, as marks on their faces.
        news = news[-1:] if self.results[1:] else news
        return _count(" ".join([self.kicker, title, self.subtitle, *news, *rolls]))

    @property
    def pages(self) -> list[str]:
        if self.card and self.caption in (self.card.title, f"{self.kicker}: {self.card.title}"):
            return [""]
        # A short one fits beside any picture, whose words then need not be counted.
        if _count(self.caption) <= SHORTEST_PAGE:
            return paged(self.caption)
        return paged(self.caption, max(SHORTEST_PAGE, MOST_WORDS - self.picture_words))

    def seconds(self, beat: float) -> float:
        """How long it takes to follow with no sound, at a table whose rolls stay for `beat`."""
        pace = min(beat / USUAL_BEAT, 2)
        news = sum(_count(line.shot.result or line.shown) for line in self.news[:3])
        looking = pace * (2.5 if self.card else 1.2 + news / NEWS_WORDS_A_SECOND if news else 0)
        if self.rolls and not self.landed:
            looking = max(looking, beat + pace * news / NEWS_WORDS_A_SECOND / 2)
        reading = pace * (0.7 + _count(self.caption) / CAPTION_WORDS_A_SECOND)
        return max(looking, reading + looking / 4) if self.caption else looking


def moments(lines: Sequence[Line], dice: Sequence[Line] = ()) -> list[Moment]:
    """The moments of some lines, which follow a moment that showed these `dice`."""
    who = tuple(dict.fromkeys(id for line in dice for id in line.who))
    cut = [Moment(-1, who, rolls=tuple(dice), landed=True)]
    for at, line in enumerate(lines):
        if line.tone != "table" and not line.shot.unseen:
            if not _joins(cut[-1], line):
                cut.append(_after(cut[-1], line))
            _add(cut[-1], line)
        cut[-1].last = at
    return cut if cut[0].caption else cut[1:]


def _after(before: Moment, line: Line) -> Moment:
    """A card stays up while its text is read, though its title was said first."""
    if before.card and before.card.text == line.spoken != "":
        return Moment(0, before.who, before.tone, before.card)
    return Moment(0)


def _joins(now: Moment, line: Line) -> bool:
    about_them = not line.who or bool({*line.who} & {*now.who})
    if line.card:
        return False
    if line.roll:
        if now.rolls:
            return _settles(now, line) or (_is_open(now) and not now.landed and _is_new(now, line))
        leads_up = all(one.tone in ("plain", "luck") and not one.shot.result for one in now.news)
        is_free = not (now.card or now.caption) or now.tone == "luck"
        return bool(now.news) and leads_up and is_free and (about_them or now.tone == "luck")
    if _is_caption(line):
        if now.card and now.card.text.strip("“”") in line.shown + line.spoken:
            return not now.voiced
        is_free = not (now.voiced or _count(now.caption) > (SHORT if now.card else 0))
        # Under mere news a caption is a remark on it, and never a second piece of news.
        is_remark = line.spoken and (line.who or line.tone == "voice")
        has_picture = now.card or now.rolls or (now.news and is_remark)
        return bool(has_picture and is_free and about_them and _has_room(now, line))
    if now.card or now.rolls or now.caption or not now.news:
        return False
    before = now.news[-1]
    if line.shot.result and before.shot.result:
        return line.subject != before.subject and line.shot.cause == before.shot.cause
    if line.shot.result and line.shot.words and not {*line.who} <= {*now.who}:
        return False  # What a newcomer does would be taken for the outcome of that news.
    follows = line.tone == before.tone or before.tone == "plain"
    return follows and about_them and now.picture_words + _count(line.shown) <= SHORT + 4


def _add(now: Moment, line: Line) -> None:
    now.who = tuple(dict.fromkeys((*now.who, *line.who)))
    if line.tone not in ("voice", "rolling") and now.tone == "plain":
        now.tone = line.tone
    if line.card:
        now.card = line.card
        now.caption, now.voiced = line.spoken or line.card.text, line if line.spoken else None
    elif line.roll and _settles(now, line):
        at = next(at for at, each in enumerate(now.rolls) if _settled_by(each, line))
        now.rolls = (*now.rolls[:at], line, *now.rolls[at + 1 :])
    elif line.roll:
        now.rolls += (line,)
    elif _is_caption(line):
        now.caption, now.voiced = line.spoken or line.shown, line if line.spoken else None
        if line.spoken and (words := _opening(line.shown)):
            now.news += (replace(line, shot=replace(line.shot, words=words)),)
    else:
        now.news += (line,)
    if line.roll and line.spoken and not now.caption:
        now.caption, now.voiced = line.spoken, line


def _opening(text: str) -> str:
    """As many of its first sentences as can stand beside a picture."""
    starts = (text[: end.end()] for end in re.finditer(r"[.!?]”?(?= )|$", text))
    return max((start for start in starts if _count(start) <= SHORT), key=len, default="")


def _is_caption(line: Line) -> bool:
    return bool(line.spoken) or (not line.shot.result and _count(line.shown) > SHORT)


def _has_room(now: Moment, line: Line) -> bool:
    """Whether a picture leaves room for a line as its caption: whole, beside mere news."""
    words = now.picture_words + (_count(_opening(line.shown)) if line.spoken else 0)
    if now.card or now.rolls:
        return words <= SHORT + 4
    return words + _count(line.spoken or line.shown) <= MOST_WORDS


def _is_open(now: Moment) -> bool:
    return all(line.tone == "rolling" for line in now.rolls)


def _is_new(now: Moment, line: Line) -> bool:
    return line.tone == "rolling" and all(each.subject != line.subject for each in now.rolls)


def _settles(now: Moment, line: Line) -> bool:
    """Whether the line only confirms dice that are on show."""
    return any(_settled_by(each, line) for each in now.rolls)


def _settled_by(shown: Line, line: Line) -> bool:
    return shown.tone == "rolling" != line.tone and shown.roll == line.roll


def paged(text: str, most: int = MOST_WORDS) -> list[str]:
    """As few pages as will hold the text, turned at the end of a sentence if one is near."""
    words, pages = _WORD.findall(text), []
    while len(words) > most:
        left = ceil(len(words) / most)
        even, least = len(words) / left, max(len(words) - most * (left - 1), most // 4)
        turn = min(range(least, most + 1), key=lambda at: abs(at - even) + _jolt(words[at - 1]))
        pages.append("".join(words[:turn]).strip())
        words = words[turn:]
    return [*pages, "".join(words).strip()]


# A long run with no space, as in Chinese, counts as several words.
_WORD = re.compile(r"[\u2e80-\u9fff\uac00-\ud7af]{1,3}\s*|[^\s\u2e80-\u9fff\uac00-\ud7af]{1,16}\s*")


def _jolt(word: str) -> int:
    """How much it jars to turn the page after a word, as a number of words off centre."""
    end = word.rstrip().rstrip("”")[-1:]
    return 0 if end in ".!?…" else 5 if end in ",;:" else 9


def _count(text: str) -> int:
    return len(_WORD.findall(text))
