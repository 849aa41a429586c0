"""What fills the screen: the moment that is on, the vote, the cast and the ending."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from lastroll.engine import talk
from lastroll.engine.display.moments import Moment, paged
from lastroll.engine.display.story import Ending, Line
from lastroll.engine.state import NOBODY
from lastroll.tables.running_order import Slot
from lastroll.tables.table import Table, Views
from lastroll.web.figures import Figure, Option
from lastroll.web.regions import Region
from lastroll.web.rendering import is_vote, macros
from lastroll.web.screens import screens_of

BALLOT_WORDS = 28  # up at once on a big screen. Phones have every answer whole.
FEW_WORDS = 4  # which fit under a moment's picture
SLIDE_WORDS = 24


class OnAir(NamedTuple):
    """Where a table's screens have got to."""

    slot: Slot | None
    page: int  # of its caption
    behind: bool  # More is to come before they show the game as it is.
    finished: bool  # The last moment has had its time.
    phase: str
    told: int  # lines

    @classmethod
    def at(cls, table: Table) -> "OnAir":
        slot, now, order = table.on_screen(), table.show_time, table.running_order
        behind = (order.ends if table.phase == "over" else order.caught_up_at) > now
        page = slot.page(now) if slot else 0
        if slot and behind:
            return cls(slot, page, True, False, "playing", slot.told)
        finished = not (slot and slot.is_news and slot.ends > now)
        return cls(slot, page, False, finished, table.phase, table.story.told)

    def follows(self, before: "OnAir") -> bool:
        """Whether no moment has gone by unseen since then."""
        now, then = self.slot, before.slot
        return bool(now and then and now.is_news and now.number <= then.number + 1)

    def views(self, table: Table) -> Views:
        """The game as it stood at this moment."""
        if not (self.behind and self.slot and self.slot.state):
            return table.views
        return Views(table.game, table.live.snapshots.thaw(self.slot.state))


class Slide(Struct, frozen=True):
    """One part of the ending's reel."""

    figure: Figure | None
    kicker: str
    title: str
    pages: Sequence[str]


def show_regions(table: Table, air: OnAir, views: Views) -> Iterator[Region]:
    draw, screens = macros("show.html"), screens_of(table.game)
    cast = () if air.phase == "lobby" else screens.cast(table, views)
    for at in range(table.game.most_players):
        yield f"cast{at}", draw.member, (cast[at] if at < len(cast) else None, len(cast) > 4)
    yield "backdrop", draw.backdrop, (screens.art.backdrop(table, views),)

    options = [] if air.behind else _talk_options(table, cast) or screens.options(table, views)
    # A wordy ballot needs the screen to itself.
    is_wordy = any(one.words for one in options) or _label_words(options) > FEW_WORDS
    options = options if air.finished or not is_wordy else []
    if options:
        yield (
            "ballot",
            draw.ballot,
            (options, _in_turn(options), _asking(table) if is_wordy else ""),
        )
    else:
        yield "ballot", draw.nothing, ()
    if air.phase != "playing" or (options and is_wordy):
        yield "moment", draw.nothing, ()
    else:
        moment = air.slot.moment if air.slot else Moment(0)
        pictured = moment.is_quotation or not options
        figures = screens.in_shot(table, views, cast, moment) if pictured else ()
        caption = air.slot.pages[air.page] if air.slot else ""
        yield "moment", draw.moment, (moment, figures, caption, screens.stand_in, bool(options))

    if air.phase == "over" and (ending := views.ending):
        yield "ending", draw.ending, (ending, table.code, *_ending(table, ending, cast))
    else:
        yield "ending", draw.nothing, ()


def _talk_options(table: Table, cast: Sequence[Figure]) -> list[Option]:
    round = table.state.round
    if not (round and any(isinstance(one.question, talk.CastVote) for one in table.open)):
        return []
    names = table.views.names
    ballot = talk.ballot(round, names)
    if round.options:
        named = {one.name: one for one in cast}
        return [Option(label, named.get(label), "", choice) for choice, label in ballot.items()]
    seated = {one.id: one for one in cast}
    return [
        Option(names[seat], seated.get(seat), round.answers[seat] or "(said aloud)", seat)
        for seat in ballot
    ]


def _label_words(options: Sequence[Option]) -> int:
    return sum(len(one.label.split()) for one in options)


def _asking(table: Table) -> str:
    """The title on the voters' phones."""
    votes = (one.question for one in table.open if is_vote(one.question.kind))
    return next((table.game.form(question, table.state).title for question in votes), "")


def _in_turn(options: Sequence[Option]) -> list[str]:
    """Each option's words, if a big screen has room for only one option's at a time."""
    room = max(BALLOT_WORDS // 2, BALLOT_WORDS - _label_words(options))
    if len(paged(" ".join(one.words for one in options), room)) == 1:
        return []
    each = (paged(one.words, room) for one in options)
    return [f"{first} …" if rest else first for first, *rest in each]


def _ending(
    table: Table, ending: Ending, cast: Sequence[Figure]
) -> tuple[bool, str, list[Figure], dict[str, list[Slide]]]:
    """Whether any person won, a lone player's own fate, the winners, and the reel."""
    roster, seated = table.roster, {one.id: one for one in cast}
    people = [seat.number for seat in roster.seats if roster.holder(seat) or not seat.bot]
    won = any(seat in people or not people for seat in ending.winners)
    whose = dict(zip(ending.fates, ending.whose, strict=False))
    own = [fate for fate, seat in whose.items() if [seat] == people]

    def slide(seat: int, kicker: str, text: str, title: str = "") -> Slide:
        about = Moment(0, (seat,), caption=f"{kicker} {title} {text}")
        figures = screens_of(table.game).in_shot(table, table.views, cast, about)
        return Slide(next(iter(figures), None), kicker, title, paged(text, SLIDE_WORDS))

    def highlight(line: Line) -> Slide:
        if line.card and line.card.text and line.card.text.strip("“”") not in line.text:
            return slide(
                line.seat, line.text if len(paged(line.text, 12)) == 1 else "", line.card.text
            )
        return slide(line.seat, "Highlight", line.text)

    best = table.story.best
    quotes = {quote.seat: quote.words for quote in table.state.quotes if quote.seat in seated}
    reel = {
        "awards": [
            slide(one.seat, f"An award for {seated[one.seat].name}", one.text, one.title)
            for one in ending.awards
            if one.seat in seated
        ],
        "quotes": [
            slide(seat, "In their own words", f"“{words}”", seated[seat].name)
            for seat, words in quotes.items()
            if not any(words in line.text for line in best)
        ],
        "best": [highlight(line) for line in best],
        "fates": [
            slide(whose.get(fate, NOBODY), "", fate) for fate in ending.fates if [fate] != own[-1:]
        ],
    }
    return won, own[-1] if own else "", [one for one in cast if one.id in ending.winners], reel
