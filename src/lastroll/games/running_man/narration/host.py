"""The Host: what it remembers of the show, and lines dealt from the pack's decks, none twice."""

from collections.abc import Iterator

from lastroll.engine.display.story import Line, Narrator
from lastroll.engine.state import NOBODY, Quote, Round
from lastroll.engine.text import fill, in_quotes
from lastroll.games.running_man.events import StuntTried
from lastroll.games.running_man.narration.open_roll import OpenRoll
from lastroll.games.running_man.state import Show

Lines = Iterator[Line]
# A Stalker's or an encounter's own lines, under a name for counting them.
OwnDeck = tuple[str, tuple[str, ...]]

# A show has about 2,300 words for the Host. A large table's own words take more of them, so the
# Host drops its small talk first, and then its flourishes, until the clock has caught up.
OPENING_WORDS, WORDS_A_SECOND = 330, 1.45  # of airtime
FLOURISH_WORDS = 100  # that it may run over by, for a flourish
SMALL_TALK = {
    *("scenery", "standoff", "cave_in", "cache", "dispenser", "trap", "no_show", "luck", "pundit"),
    *("voted", "rigged", "pity", "weak_spot", "foiled", "break_out"),
    *("early", "middle", "late", "hurt"),
}
FLOURISHES = {
    *("stunt_works", "stunt_fails", "signature", "gift", "obituary", "break_in"),
    *("recall_hunted", "recall_words", "recall_dead"),
}


class Host(Narrator[Show]):
    """The narrator's memory and voice."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.dice: list[OpenRoll] = []
        self.striker = NOBODY  # whose blow is landing
        self.hazard = ""  # or else what it is that hurts or heals
        self.exhausted: set[int] = set()
        self.called = False  # whether this turn began with a call by a person hosting
        self.backstage = 0  # counted here, as a player's copy of a save has no pool
        self.spoken_words = 0
        self.final_minute = False
        self.recalled: set[Quote] = set()
        self.round: Round | None = None  # the latest
        self.stunt: StuntTried | None = None  # likewise

    def has_time_for(self, show: Show, deck: str) -> bool:
        """Whether the Host may use this deck, given how many words over its budget it is."""
        over = self.spoken_words - OPENING_WORDS - WORDS_A_SECOND * show.airtime
        if deck in SMALL_TALK:
            return over <= 0
        return deck not in FLOURISHES or over <= FLOURISH_WORDS

    def words(self, show: Show, deck: str, own: OwnDeck = ("", ()), /, **values: object) -> str:
        """An unheard line from the `own` deck, or else the Host's, or "" once both are spent.

        Of two that the crew has heard on other nights, it is the one heard longer ago.
        """
        if not self.has_time_for(show, deck):
            return ""
        decks = own, (deck, show.rules.pack.lines.get(deck, ()))
        left = [each for each in decks if self.upcoming(*each)]
        best = self.past.freshest(left, lambda each: self.upcoming(*each))
        return fill(self.fresh(*(best[0] if best else decks[1])), **values)

    def say(self, show: Show, deck: str, seat: int = NOBODY, /, **values: object) -> Lines:
        return spoken(self.words(show, deck, **values), seat)

    def recall(self, show: Show, deck: str, seat: int, again: bool = False, **values: str) -> Lines:
        """Quote a player's oldest words that have yet to be quoted, or with `again` any of them."""
        if not self.has_time_for(show, deck):
            return
        theirs = [quote for quote in show.quotes if quote.seat == seat and quote.bears_repeating]
        fresh = [quote for quote in theirs if quote not in self.recalled]
        if quote := next(iter(fresh or (theirs if again else ())), None):
            self.recalled.add(quote)
            name, words = show.contestants[seat].name, in_quotes(quote.words)
            yield from self.say(show, deck, seat, name=name, words=words, **values)


def spoken(words: str, seat: int = NOBODY) -> Lines:
    if words:
        yield Line(words, "voice", seat)
