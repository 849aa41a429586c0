"""A table for tests: in memory, on a clock that the test turns, seen through the JSON view."""

import json
from math import inf

import msgspec

from lastroll.engine.errors import Unavailable
from lastroll.tables import answering, create, timers, tokens
from lastroll.tables.history.journal import entry_decoder
from lastroll.tables.prompts.offered import offered
from lastroll.tables.saves.save_file import entry_line, first_line, lines_for
from lastroll.tables.table import Table
from lastroll.tables.view import view
from tests.games import WITH_EXAMPLE as GAMES

OWNER = "owner"


def write_save(header, rules, entries):
    """A whole save, secrets and all."""
    return first_line(header, rules) + b"".join(map(entry_line, entries))


class MemoryJournal:
    def __init__(self, game):
        self.decode = entry_decoder(game).decode
        self.lines = []
        self.listing = None
        self.full = False

    def append(self, entry, listing):
        if self.full:
            raise Unavailable("The disk is full.")
        self.lines.append(msgspec.json.encode(entry))
        self.listing = listing or self.listing

    def entries(self):
        return [self.decode(line) for line in self.lines]


class Evening:
    """Each person's name is also their token."""

    def __init__(self, game="running-man", people=("Ann", "Bo"), seed=1, pack=None, **plan):
        self.game = GAMES[game]
        self.plan = create.Plan(game, roll_seconds=plan.pop("beat", 0), **plan)
        self.rules = pack or self.game.rules(self.plan.rules)
        header = create.new_header(self.game, self.plan.pace)
        self.header = msgspec.structs.replace(header, story_seed=seed)
        self.secret = b"seed %d" % seed
        self.journal = MemoryJournal(self.game)
        self.time = 0.0
        self.table = self._table()
        create.furnish(
            self.table, create.first_roster(self.game, self.plan, OWNER, self.rules.bot_names)
        )
        self.people = [OWNER]
        for name in people:
            self.join(name)

    def _table(self):
        parts = (self.game, self.rules, self.header, self.secret, self.journal)
        return Table("TEST", *parts, now=lambda: self.time)

    @property
    def state(self):
        return self.table.state

    @property
    def watcher(self):
        return tokens.watcher_token(self.secret)

    def join(self, name, token=None):
        if (token := token or name) not in self.people:
            self.people.append(token)
        return answering.join(self.table, token, name)

    def view(self, who):
        return json.loads(view(self.table, self.table.member(who)))

    def offered(self, who, kind=None):
        seen = self.view(who)
        return [p for p in seen["prompts"] + seen["options"] if kind in (None, p["kind"])]

    def send(self, who, prompt, answer=...):
        """Answer a prompt, with its suggestion unless told otherwise."""
        answer = prompt["suggestion"] if answer is ... else answer
        return answering.answer(self.table, self.table.member(who), prompt["id"], answer)

    def do(self, who, kind, answer=...):
        return self.send(who, self.offered(who, kind)[0], answer)

    def known(self):
        """The people whose tokens still work."""
        return [who for who in self.people if tokens.digest(who) in self.table.roster.members]

    def awaited(self):
        """Each (person, prompt) that the table is waiting for."""
        return [
            (who, prompt)
            for who in self.known()
            if any(each.awaited for each in offered(self.table, self.table.member(who)))
            for prompt in self.view(who)["prompts"]
        ]

    def play(self, until=lambda: False, most=5000):
        """Send suggestions, and let time pass, until something holds or the game is over."""
        for _ in range(most):
            if until() or self.state.over:
                return self
            if waiting := self.awaited():
                self.send(*waiting[0])
            else:
                self.wait(timers.next_due(self.table))
        raise AssertionError("the game did not get there")

    def start(self):
        return self.play(until=lambda: self.table.roster.started)

    def wait(self, seconds):
        """Let time pass, doing each thing when it is due."""
        assert seconds < inf, "the table is waiting for nobody and nothing"
        end = self.time + seconds + 1e-6
        while self.time < end:
            self.time = min(end, self.time + max(0, timers.next_due(self.table)) + 1e-6)
            timers.catch_up(self.table)

    def restart(self, pause=True):
        self.table = self._table()
        self.table.restore(self.journal.entries(), pause)


def download(table, member):
    """The save that a member would be sent."""
    return b"".join(lines_for(table, member))
