"""The command line."""

import io
import sys

from lastroll.cli import lab, packs, play, serve
from lastroll.cli.app import app
from lastroll.engine.errors import Refused

__all__ = ["lab", "main", "packs", "play", "serve"]  # importing each adds its commands


def main() -> None:
    # A name or a pack may hold letters that this terminal does not.
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] != "--help"):
        arguments.insert(0, "serve")
    try:
        app(arguments, prog_name="lastroll")
    except Refused as refusal:
        print(refusal, file=sys.stderr)
        sys.exit(2)
