"""A question in words. Phones, the terminal and the JSON API all show the same form."""

from typing import Any, Literal

from msgspec import Struct

from lastroll.engine.questions import PASS


class Choice(Struct, frozen=True, omit_defaults=True):
    """One button. In a form with fields, an object as `answer` is laid over their values."""

    label: str
    answer: Any
    detail: str = ""  # its cost, chance and effect
    emblem: str = ""
    minor: bool = False  # kept one tap further away
    tile: bool = False  # one of a few alike, which may stand abreast


class Field(Struct, frozen=True, omit_defaults=True):
    """One value of an answer that is an object. It starts as the suggestion's, if it has one.

    With `options`, the value is the answer of one of them, or for `several` a list of those.
    `faces` is a list of `count` numbers, one for each die.

    A field that `follows` some select fields changes when they do. `values` pairs each
    combination of their answers, in that order, with this field's value as things stand.
    """

    name: str
    label: str
    type: Literal["text", "number", "select", "several", "switch", "faces"] = "text"
    options: tuple[Choice, ...] = ()
    ideas: tuple[str, ...] = ()  # what its "suggest" button offers in turn
    low: int = 0
    high: int = 240  # the largest number, or the longest text
    count: int = 1
    blank: bool = False  # start empty, whatever the suggestion holds
    follows: tuple[str, ...] = ()
    values: tuple[tuple[tuple[Any, ...], Any], ...] = ()


class Form(Struct, frozen=True, omit_defaults=True):
    """Choices, or fields with a `submit` button, or both."""

    title: str
    text: str = ""
    choices: tuple[Choice, ...] = ()
    fields: tuple[Field, ...] = ()
    submit: str = ""
    more: str = "More"  # what leads to the minor choices, and to fields that stand beside choices
    keeps: bool = False  # It holds a setting, so a screen may send it at each change.

    @property
    def is_passable(self) -> bool:
        """Whether one of the choices on show is to pass."""
        return any(each.answer == PASS and not each.minor for each in self.choices)
