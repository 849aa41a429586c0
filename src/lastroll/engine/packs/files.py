"""A pack file as people really type and save it, read as TOML."""

import json
import re
import tomllib
import unicodedata
from io import BytesIO, TextIOWrapper
from itertools import accumulate
from pathlib import Path
from typing import Any

from lastroll.engine.errors import Invalid
from lastroll.engine.text import DASHES, quoted, tidy

LARGEST_FILE = 256 * 1024
DEEPEST = 12
NOT_UTF_8 = "this is not UTF-8 text; save it as plain text in UTF-8"

# Comments, and strings in straight or curly quotes: what must not be mended as though it were
# syntax. Every closing mark is optional, so that a scan never fails and starts again.
_WORDS = re.compile(
    r'''("""(?:\\.?|[^\\])*?(?:"{3,5}|\Z)'''
    r"""|'''.*?(?:'{3,5}|\Z)"""
    r"""|"(?:\\[^\n]|[^"\\\n])*"?|'[^'\n]*'?|#[^\n]*"""
    r"""|[“”„]{3}.*?(?:[“”"]{3}|\Z)|«[^»\n]*»?"""
    # A single quote is an apostrophe, unless what follows could follow a value or a key.
    r"""|[‘’‚][^\n]*?(?:[‘’'](?=[^\S\n]*+[]},.=#\n])|(?=\n)|\Z)"""
    r"""|[“”„](?:“[^“”"\n]*”(?=[^“”"\n]*”)|[^“”"\n])*[“”"]?)""",
    re.DOTALL,
)
# Wide and invisible marks in the syntax, made plain. None may become a quote or a `#`, as the
# strings and comments have been split off by then.
_WIDE = "\xa0\u2002\u2003\u2009\u202f\u3000０１２３４５６７８９－＋＝，．［］｛｝"
_PLAIN = str.maketrans(
    {mark: unicodedata.normalize("NFKC", mark) for mark in _WIDE}
    | dict.fromkeys(DASHES, "-")
    | dict.fromkeys("\u200b\ufeff", "")
)
_SPACED_RANGE = re.compile(r"(?<=\d) ?- ?(?=\d)")
_BARE_KEY = re.compile(r"[\w\u0300-\u036f-]+")
_DOTTED = re.compile(rf"(?:\.[^.=,\n]*+){{{DEEPEST}}}")

# What the TOML reader's complaints most often mean.
_HINTS = {
    "Cannot overwrite": "this key is already set above",
    "Duplicate": "this key is set twice",
    "Cannot declare": "this [heading] is already used above; keep its keys together",
    "Cannot mutate": "this table is already written above; keep its keys together",
    "Expected '='": "write each setting as key = value, with no spaces in the key",
    "Expected ']": "a heading is written like [items.big-stick], with no spaces",
    "Invalid value": 'put text and dice in "quotes", and write true and false in lower case',
    "Expected newline": 'put text and dice in "quotes", and write a quote inside them as \\"',
    "Illegal character": "a closing quote is missing",
    "Unterminated": "a closing quote is missing",
    "Unclosed array": "a comma or the closing ] of a list is missing, here or just above",
    "Unclosed inline": "{ braces } close on the same line, with commas between their keys",
    "Invalid initial": "a key is missing; { braces } stay on one line, with no last comma",
    "Unescaped": "write a backslash twice",
    "Invalid statement": "a line is a [heading], a key = value, or a # comment",
}


def file_bytes(path: Path) -> bytes:
    """Enough of a file to read it as a pack, or to know that it is too large."""
    try:
        with path.open("rb") as file:
            return file.read(LARGEST_FILE + 1)
    except OSError as problem:
        raise Invalid(f"{tidy(str(path))}: cannot be read: {problem.strerror}") from None


def parse(content: bytes, source: str) -> dict[str, Any]:
    """What a file says, with its text made clean. `source` names the file in errors."""
    if len(content) > LARGEST_FILE:
        raise Invalid(f"{source}: a pack file is at most {LARGEST_FILE // 1024} KB")
    try:
        text = TextIOWrapper(BytesIO(content), "utf-8-sig").read()
    except UnicodeDecodeError:
        raise Invalid(f"{source}: {NOT_UTF_8}") from None

    pieces = _WORDS.split(text)
    syntax, words = [piece.translate(_PLAIN) for piece in pieces[::2]], pieces[1::2]
    if _too_deep("_".join(syntax)):
        raise Invalid(f"{source}: tables and lists are nested more than {DEEPEST} deep")
    pieces[::2] = map(_plain_syntax, syntax)
    pieces[1::2] = map(_straight_quotes, words)
    try:
        data: dict[str, Any] = tidy(tomllib.loads("".join(pieces)))
    except tomllib.TOMLDecodeError as problem:
        raise Invalid(f"{source}: {_explained(str(problem), text)}") from None
    except ValueError:
        raise Invalid(f"{source}: it holds a number thousands of digits long") from None
    return data


def _too_deep(syntax: str) -> bool:
    """Asked first, because a TOML reader takes minutes over one key of very many parts."""
    depths = accumulate(1 if mark in "[{" else -1 for mark in re.findall(r"[][{}]", syntax))
    return max(depths, default=0) > DEEPEST or bool(_DOTTED.search(syntax))


def _plain_syntax(syntax: str) -> str:
    """Outside quotes TOML allows only ASCII, but people type `5 – 9`, `−1` and `bête`."""
    if not syntax.isascii():
        syntax = _BARE_KEY.sub(lambda key: key[0] if key[0].isascii() else f'"{key[0]}"', syntax)
    return _SPACED_RANGE.sub("-", syntax)


def _straight_quotes(words: str) -> str:
    """Word processors and phones curl the quotes around a value, or just the one retyped."""
    if found := re.fullmatch(r'[“”„]{3}(.*)[“”"]{3}', words, re.DOTALL):
        return f'"""{found[1]}"""'
    if found := re.fullmatch(r'[“”„«"](.*)[“”»"]\s*', words):
        return f'"{found[1]}"'
    if found := re.fullmatch(r"(?:[‘’‚]|'(?!.*'))(.*)[‘’']\s*", words):
        return json.dumps(found[1], ensure_ascii=False)  # Single quotes know no escapes.
    return words


def _explained(complaint: str, text: str) -> str:
    hint = next((hint for start, hint in _HINTS.items() if complaint.startswith(start)), None)
    lines = text.rstrip().split("\n")
    found = re.search(r"\(at line (\d+), column \d+\)$", complaint)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    cause = hint or tidy(complaint.rpartition(" (at ")[0])[:100]
    return f"line {number}: cannot read {quoted(tidy(lines[number - 1]))}: {cause}"
