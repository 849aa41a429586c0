"""Any form, as a numbered list that is answered by typing."""

import re
from collections.abc import Iterator
from typing import Any

from rich.console import RenderableType
from rich.rule import Rule
from rich.text import Text

from lastroll.engine.display.forms import Choice, Field, Form
from lastroll.engine.errors import Invalid
from lastroll.engine.questions import as_sent
from lastroll.engine.text import name_key, quoted
from lastroll.terminal.screen import Screen
from lastroll.terminal.story import hanging

_YES_OR_NO = {"y": True, "yes": True, "n": False, "no": False}


class FormFiller:
    """One form, from the moment that it is shown until it has an answer.

    Its choices and fields are numbered rows. A form with just one field, of words or of dice, lets
    that be typed straight in: as `only`, which is then the whole answer, or `beside` several
    choices, where it is kept until one is picked.
    """

    def __init__(self, screen: Screen, form: Form, suggestion: Any) -> None:
        self.screen = screen
        self.form = form
        self.suggestion = suggestion
        known = suggestion if isinstance(suggestion, dict) and form.fields else {}
        self.values: dict[str, Any] = known | {
            field.name: _empty(field)
            for field in form.fields
            if field.blank or field.name not in known
        }
        self.filled = bool(known)  # whether Enter sends the values
        self.everything = False  # whether minor choices are listed
        self.only: Field | None = None
        self.beside: Field | None = None
        if len(form.fields) == 1 and form.fields[0].type in ("text", "faces"):
            if sum(not choice.minor for choice in form.choices) > 1:
                self.beside = form.fields[0]
            else:
                self.only = form.fields[0]
        if self.only and self.only.blank and form.choices:
            self.filled, self.suggestion = False, self._answer(form.choices[0])

    @property
    def default(self) -> Any:
        return self.values if self.filled else self.suggestion

    def hear(self, typed: str) -> Any:
        """The answer that this completes, or None while there is more to do."""
        rows, key = self._rows(), name_key(typed)
        if not typed:
            return self.default
        if self.only and key == "?" and self.only.ideas:
            self.values[self.only.name] = _next_idea(self.only, self.values[self.only.name])
        elif self.only:
            return self.values | {self.only.name: _read(self.only, typed)}
        elif key == "+":
            self.everything = True
        elif self.beside and len(key) > 1 and _whole(typed) is None:
            self.values[self.beside.name], self.filled = _read(self.beside, typed), True
        elif key == "e" and self.form.fields:
            for field in self.form.fields:
                self._edit(field)
        else:
            row = rows[_place(typed, len(rows))]
            if isinstance(row, Choice):
                return self._answer(row)
            self._edit(row)
        return None

    def shown(self) -> Iterator[RenderableType]:
        if self.form.text:
            yield Text(self.form.text)
        if self.only:
            yield _label(self.only, self.values[self.only.name])
            return
        rows = self._rows()
        picked = [row for row in rows if isinstance(row, Choice) and self._is_default(row)]
        yield _numbered([self._words(row) for row in rows], [row in picked[:1] for row in rows])
        numbers = [self.values[field.name] for field in self.form.fields if field.type == "number"]
        if len(numbers) > 2 and not picked:
            yield Text(f"The numbers add up to {sum(numbers)}.")

    def hints(self) -> list[str]:
        taken = next((one for one in self.form.choices if self._is_default(one)), None)
        enter = f"Enter: {taken.label if taken else self.form.submit}"
        if self.only:
            return [enter, _how(self.only)]
        rows = self._rows()
        hidden = sum(choice not in rows for choice in self.form.choices)
        hints = ["Enter takes ▸" if taken else enter]
        if len(rows) > 1:
            hints.append(f"1–{len(rows)} {'picks or changes' if self.form.fields else 'picks'}")
        if self.beside:
            hints.append("or type your own first")
        if len(self.form.fields) > 1:
            hints.append("e changes each in turn")
        if hidden:
            hints.append(f"+ lists {hidden} more")
        return hints

    def _rows(self) -> list[Choice | Field]:
        choices = self.form.choices or (Choice(self.form.submit, {}),)
        main = [one for one in choices if not one.minor or self._is_default(one)]
        minor = [one for one in choices if one not in main and (self.everything or not main)]
        return [*main, *self.form.fields, *minor]

    def _answer(self, choice: Choice) -> Any:
        answer = as_sent(choice.answer)
        return self.values | answer if isinstance(answer, dict) else answer

    def _is_default(self, choice: Choice) -> bool:
        return bool(self._answer(choice) == self.default)

    def _words(self, row: Choice | Field) -> Text:
        if isinstance(row, Field):
            return _label(row, self.values[row.name])
        return _choice(row)

    def _edit(self, field: Field) -> None:
        value, problem = self.values[field.name], ""
        while typed := self.screen.ask(heading(self.form.title), *_asking(field, value, problem)):
            problem = ""
            if name_key(typed) == "?" and field.ideas:
                value = _next_idea(field, value)
                continue
            try:
                value = _read(field, typed)
                break
            except Invalid as refusal:
                problem = str(refusal)
        self.filled = self.filled or value != self.values[field.name]
        self.values[field.name] = value


def heading(title: str) -> Rule:
    return Rule(Text(title, "scene"), style="accent", align="left")


def pick(screen: Screen, menu: Form) -> Any:
    """The answer of one of a menu's choices, or None to go back."""
    filler, problem = FormFiller(screen, menu, None), ""
    while True:
        hint = Text(problem, "problem") if problem else Text("Enter goes back", "quiet")
        typed = screen.ask(heading(menu.title), *filler.shown(), hint)
        try:
            return None if name_key(typed) in ("b", "q") else filler.hear(typed)
        except Invalid as refusal:
            problem = str(refusal)


def _choice(choice: Choice) -> Text:
    return Text.assemble(choice.label, (f" — {choice.detail}" if choice.detail else "", "quiet"))


def _numbered(rows: list[Text], marked: list[bool]) -> RenderableType:
    return hanging(
        (
            Text(f"{'▸' if mark else ' '}{number:>2}", "scene" if mark else "accent"),
            Text.assemble(row, style="bold" if mark else ""),
        )
        for number, (row, mark) in enumerate(zip(rows, marked, strict=True), 1)
    )


def _asking(field: Field, value: Any, problem: str) -> Iterator[RenderableType]:
    yield _label(field, value)
    if field.options:
        marked = [_holds(field, value, option) for option in field.options]
        yield _numbered(list(map(_choice, field.options)), marked)
    if problem:
        yield Text(problem, "problem")
    yield Text(f"Enter keeps it · {_how(field)}", "quiet")


def _holds(field: Field, value: Any, option: Choice) -> bool:
    return as_sent(option.answer) in (value if field.type == "several" else [value])


def _next_idea(field: Field, value: str) -> str:
    ideas = list(dict.fromkeys(field.ideas))
    return ideas[(ideas.index(value) + 1) % len(ideas) if value in ideas else 0]


def _label(field: Field, value: Any) -> Text:
    if field.options:
        value = ", ".join(one.label for one in field.options if _holds(field, value, one))
    elif field.type == "switch":
        value = "yes" if value else "no"
    elif field.type == "faces":
        value = " ".join(map(str, value))
    colon = "" if field.label.endswith("?") else ":"
    return Text.assemble(f"{field.label}{colon} ", (str(value), "luck"))


def _how(field: Field) -> str:
    return {
        "text": "or type your own"
        + (" · ? suggests another" if field.ideas else "")
        + " · - for none",
        "number": f"or type {field.low} to {field.high}",
        "select": "or type a number",
        "several": "or type numbers, like 1 2 · - for none",
        "switch": "or type y or n",
        "faces": f"or type what you rolled, like {' '.join(['2'] * field.count)}",
    }[field.type]


def _empty(field: Field) -> Any:
    if field.type == "select":
        return as_sent(field.options[0].answer)
    number = min(max(0, field.low), field.high)
    return {"text": "", "number": number, "switch": False}.get(field.type, [])


def _read(field: Field, typed: str) -> Any:
    key = name_key(typed)
    words = re.findall(r"[^\s,+]+", key)
    match field.type:
        case "text" if len(typed) > field.high:
            raise Invalid(f"Keep it to {field.high} characters. That has {len(typed)}.")
        case "text":
            return "" if key == "-" else typed
        case "number":
            return _number(typed, field.low, field.high)
        case "select":
            return as_sent(field.options[_place(typed, len(field.options))].answer)
        case "several":
            places = {_place(word, len(field.options)) for word in words if key != "-"}
            return [as_sent(field.options[at].answer) for at in sorted(places)]
        case "faces":
            if (faces := [_whole(word) for word in words]) and None not in faces:
                return faces
            raise Invalid(f"{quoted(typed)} is not dice. Type each face, with spaces between.")
    if key not in _YES_OR_NO:
        raise Invalid(f"{quoted(typed)} is neither yes nor no. Type y or n.")
    return _YES_OR_NO[key]


def _whole(typed: str) -> int | None:
    """A whole number, as people type one: `3`, `3.`, `+3` or `- 3`."""
    found = re.fullmatch(r"(?:\+|(-))? ?(\d{1,9})\.?", name_key(typed))
    return int(found[2]) * (-1 if found[1] else 1) if found else None


def _number(typed: str, low: int, high: int) -> int:
    number = _whole(typed)
    if number is None or not low <= number <= high:
        raise Invalid(f"{quoted(typed)} will not do. Type a whole number from {low} to {high}.")
    return number


def _place(typed: str, count: int) -> int:
    """The index of the row whose number was typed."""
    number = _whole(typed)
    if number is None or not 1 <= number <= count:
        numbers = f"a number from 1 to {count}" if count > 1 else "1"
        raise Invalid(f"{quoted(typed)} is not on the list. Press Enter, or type {numbers}.")
    return number - 1
