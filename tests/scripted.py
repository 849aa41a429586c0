"""A driver for tests: the dice and the answers are written down beforehand."""

from lastroll.engine.dice import Throw
from lastroll.engine.questions import as_sent
from lastroll.engine.state import NOBODY


class Scripted:
    """Gives `dice` to rolls and `answers` to questions, in order, checking that each is legal.

    A throw is a total or a tuple of faces. Unseen draws take the first option, and taps are made
    for you. In `ask_any`, an answer is `(pick, answer)`, where `pick(question)` says which of the
    open questions it is for; a window that it picks nothing from passes.
    """

    def __init__(self, state, dice=(), answers=(), now=0.0):
        self.state = state
        self.dice = list(dice)
        self.answers = list(answers)
        self.now = now
        self.events = []
        self.rolls = []
        self.asked = []
        self.paused_on = ()  # what had last happened, at each window that asks nobody anything

    def emit(self, event):
        self.events.append(event)
        event.apply(self.state)

    def roll(self, roll):
        if roll.seat == NOBODY:
            return Throw((1,), 1)
        self.rolls.append(roll)
        assert self.dice, f"no dice left for {roll}"
        thrown = self.dice.pop(0)
        if isinstance(thrown, tuple):
            return Throw(roll.dice.read(thrown).faces, sum(thrown))
        assert roll.dice.low <= thrown <= roll.dice.high, f"{roll} cannot come to {thrown}"
        return roll.dice.throws[thrown - roll.dice.low]

    def ask(self, question):
        self.asked.append(question)
        if question.answer_type is bool and not question.is_choice:
            return True
        assert self.answers, f"no answer left for {question}"
        return question.read(as_sent(self.answers.pop(0)), self.state)

    def ask_any(self, questions):
        if self.events and not questions:
            self.paused_on += (type(self.events[-1]),)
        alone = len(questions) == 1 and not questions[0].passable
        if alone and not (self.answers and isinstance(self.answers[0], tuple)):
            return questions[0], self.ask(questions[0])
        self.asked += questions
        if self.answers and isinstance(self.answers[0], tuple):
            pick, answer = self.answers[0]
            for question in filter(pick, questions):
                self.answers.pop(0)
                return question, question.read(as_sent(answer), self.state)
        assert all(question.passable for question in questions), f"no answer left for {questions}"
        return None

    def clock(self):
        return self.now

    def of(self, kind):
        """The events of one class that have happened."""
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def finished(self):
        return not self.dice and not self.answers
