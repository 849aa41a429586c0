"""Missions in a few words: on scripted dice, and through the live driver."""

from random import Random

import msgspec

from lastroll.engine.drivers.live import ALL_PASSED, Live, answered
from lastroll.engine.drivers.replay import replay
from lastroll.engine.packs.rulebook import read_pack
from lastroll.engine.questions import Need, as_sent
from lastroll.engine.state import GM, NOBODY, Seated, Seating
from lastroll.games.blaze_of_glory import GAME
from lastroll.games.blaze_of_glory import events as ev
from lastroll.games.blaze_of_glory.state import Beat, Operation
from tests.scripted import Scripted

NAMES = ("Ana", "Ben", "Chidi", "Dee", "Eli", "Fay")
STRENGTH, SPEED, SMARTS = range(3)
IMANI, ROURKE = 0, 1  # Ana's favourite and least favourite
NURSERY, FENS, FORT, OBJECTIVE, EXTRACTION = range(5)
FAREWELL = {"deed": "Rode the bomb down", "words": "Wheee."}


def house_rules(text):
    return read_pack(GAME.rulebook, f'game = "blaze-of-glory"\n{text}'.encode(), "house.toml")


def seating(players, human_gm=False, bots=()):
    return Seating(tuple(range(players)), NAMES[:players], tuple(bots), human_gm)


def happen(state, *events):
    for event in events:
        event.apply(state)
    return state


def mustered(players=1, human_gm=False, dice=(10, 8, 6), rules=None):
    state = Operation(rules=rules or GAME.rules(), seating=seating(players, human_gm))
    made = (ev.AgentMade(seat, NAMES[seat], dice, f"Trick {seat}") for seat in range(players))
    return happen(state, *made, ev.Mustered(state.seating.seats))


def landed(players=1, unnamed=4, kit=(0, 1), **how):
    """At the drop zone, with Imani, Rourke, some strangers, and five places on the map."""
    return happen(
        mustered(players, **how),
        ev.Bonded(0, IMANI, "Imani", True, "Shares the peaches"),
        ev.Bonded(0, ROURKE, "Rourke", False, "Hums"),
        ev.SquadFormed(unnamed),
        ev.MissionGiven(0),
        ev.PlaceAdded("Nursery", "Eggs", "creatures", seat=0),
        ev.PlaceAdded("Fens", "Acid", "terrain"),
        ev.PlaceAdded("Fort", "Friends", "people"),
        ev.PlaceAdded("Pit", "The boss", "terrain", "objective"),
        ev.PlaceAdded("Field", "No time", "terrain", "extraction"),
        ev.Landed(kit),
    )


def in_a_beat(place=NURSERY, needed=4, beats=3, threat=0, **how):
    """Ana is up. Strength is decisive and risks Imani; Speed risks Threat; Smarts risks Kit."""
    state = happen(landed(**how), ev.SquadMoved(place), ev.SceneOpened(needed, beats))
    state.threat = threat
    return deal(state)


def deal(state):
    return happen(state, ev.BeatDealt(Beat(0, 0, IMANI, STRENGTH, ("mate", "threat", "kit"))))


def step(state, dice=(), answers=()):
    """Run one step, which must use up exactly these dice and answers."""
    play = Scripted(state, dice, answers)
    GAME.step(state, play)
    assert play.finished
    return play


def by(seat, answer):
    """One seat's answer to a question that several were asked."""
    return (lambda question: question.seat == seat), answer


def after(state, edit, answer):
    """An answer that comes once the GM has made this edit, with the question open."""
    return (lambda question: happen(state, edit)), answer


def wipe_out(state):
    for mate in list(state.living):
        state.set_status(mate, "dead")


def statuses(state):
    return [mate.status for mate in state.squad]


class Run:
    """A mission through the live driver. Everything shown on the way is built, and kept."""

    def __init__(self, players=2, human_gm=False, seed=0, bots=(), rules=None, **how):
        self.fresh = Operation(rules=rules or GAME.rules(), **how)
        self.live = Live(self.fresh, GAME.step)
        self.position = self.live.start
        self.random = Random(seed)
        self.bot = GAME.bots["veteran"](self.random)
        self.faces = []  # for the next action rolls
        self.records, self.lines = [], []
        self.state = self.live.snapshots.thaw(self.position.boundary)
        self.narrator = GAME.narrator(seed)
        self.started = False
        self.edit([Seated(seating(players, human_gm, bots))])

    # The live driver's answerer.

    def throw(self, roll, name):
        if roll.seat != NOBODY and self.faces:
            return roll.dice.throws[self.faces.pop(0) - 1]
        return roll.dice.throw(self.random.randbytes(8))

    def answer(self, questions, state):
        table = state.seating
        for index, question in enumerate(questions):
            person = question.seat in table.seats and question.seat not in table.bots
            if not (table.human_gm if question.seat == GM else person):
                return answered(questions, index, self.bot.answer(question, state))
        return None if questions else ALL_PASSED

    # What a table does.

    def _take(self, position, records):
        self.position = position
        self.records += records
        for event in replay(self.state, records):
            self.lines += self.narrator.tell(event, self.state)

    def edit(self, events):
        self._take(*self.live.edit(self.position, events))
        if self.started:
            self._take(*self.live.advance(self.position, self)[:2])

    def reseat(self, **changes):
        self.edit([Seated(msgspec.structs.replace(self.state.seating, **changes))])

    def start(self):
        for seat in self.state.seating.seats:
            if GAME.asides(self.state, seat)[0].need(self.state) is Need.REQUIRED:
                self.do(seat, "agent")
        self.started = True
        self._take(*self.live.advance(self.position, self)[:2])
        return self

    @property
    def questions(self):
        return list(self.position.questions or ())

    @property
    def waiting(self):
        return [(question.seat, question.kind) for question in self.questions]

    def offered(self, seat):
        mine = [question for question in self.questions if question.seat == seat]
        return {question.kind: question for question in (*GAME.asides(self.state, seat), *mine)}

    def suggestion(self, question):
        return as_sent(self.bot.answer(question, self.state))

    def do(self, seat, kind, sent=...):
        question = self.offered(seat)[kind]
        answer = question.read(self.suggestion(question) if sent is ... else sent, self.state)
        if question in self.questions:
            given = answered(self.questions, self.questions.index(question), answer)
            self._take(*self.live.advance(self.position, self, given)[:2])
        else:
            self.edit(question.events(answer, self.state))

    def play(self, until=lambda run: False):
        """Send suggestions until something holds, or the mission is over."""
        for _ in range(1000):
            if self.state.over or until(self):
                return self
            self.do(*self.waiting[0])
        raise AssertionError("the mission did not get there")

    def until_asked(self, kind):
        self.play(lambda run: run.waiting[0][1] == kind)
        assert not self.state.over
        return self

    @property
    def story(self):
        return "\n".join(line.text for line in self.lines)
