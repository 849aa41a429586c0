"""Jinja with less generality, for the macros that run on every answer.

In these, `a.b` is always an attribute, never a key, and macros take their arguments by position.
They then compile to plain Python, which draws the same HTML in half the time.
"""

import html
import re
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import cast

from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame, MacroRef
from jinja2.utils import missing
from markupsafe import Markup

_needs_escaping = re.compile("[&<>\"']").search


def escape(value: object) -> str:
    """As Jinja's own, but it makes no `Markup` of a piece that is about to be joined to others."""
    if type(value) is Markup:
        return value
    text = str(value)
    return html.escape(text) if _needs_escaping(text) else text


def as_macro(draw: Callable[..., str], arguments: int) -> Callable[..., Markup]:
    draw.__defaults__ = (missing,) * arguments  # Its body puts each default in place of these.
    return lambda *given: str.__new__(Markup, draw(*given))


def _output(*parts: nodes.Expr) -> nodes.Output:
    return nodes.Output(list(parts), lineno=parts[0].lineno)


class QuickMacros(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import as_macro, escape")

    def macro_def(self, macro_ref: MacroRef, frame: Frame) -> None:
        self.write(f"as_macro(macro, {len(macro_ref.node.args)})")

    def visit_Output(self, node: nodes.Output, frame: Frame) -> None:
        """`{{ a if b }}` becomes an `if` block, so that fixed words are escaped only once."""
        for choosing, parts in groupby(node.nodes, lambda part: type(part) is nodes.CondExpr):
            if not choosing:
                super().visit_Output(_output(*parts), frame)
                continue
            for it in cast(Iterator[nodes.CondExpr], parts):
                otherwise = [_output(it.expr2)] if it.expr2 else []
                choice = nodes.If(it.test, [_output(it.expr1)], [], otherwise, lineno=it.lineno)
                self.visit(choice, frame)

    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:
        self.visit(node.node, frame)
        self.write(f".{node.attr}")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        if node.kwargs or node.dyn_args or node.dyn_kwargs or forward_caller:
            self.fail("These macros take their arguments by position.", node.lineno)
        self.visit(node.node, frame)
        self.write("(")
        for argument in node.args:
            self.visit(argument, frame)
            self.write(", ")
        self.write(")")
