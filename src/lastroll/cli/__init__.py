"""The `lastroll` command. Subcommands import what they run in their bodies, to start quickly."""

import errno
import io
import os
import signal
import sys
import time
from contextlib import suppress

from typer import Typer

from lastroll.cli import packs, play, serve, voice
from lastroll.engine.errors import Refused

HELP = ["-h", "--help"]
WINDING_UP_SECONDS = 2
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
WITHOUT_WORKERS = ("serve", "play", "replay", "games", "voice")  # Any other may start processes.


def _commands(wanted: str) -> Typer:
    """The lab's commands are slow to import, so they are left out when another is `wanted`."""
    app = Typer(
        help="Deadly one-page roleplaying games, played from phones and a big screen.",
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": HELP},
    )
    for command in (serve.serve, play.play, play.replay, play.games):
        app.command()(command)
    app.add_typer(packs.commands, name="pack")
    app.add_typer(voice.commands, name="voice")
    if wanted not in (*WITHOUT_WORKERS, "pack"):
        from lastroll.cli import lab

        lab.add_commands(app)
    return app


def main() -> None:
    sys.stdin = sys.stdin or io.StringIO()  # It may have been closed.
    # Files and pipes are UTF-8, which Windows does not assume. A terminal may lack some letters.
    for stream, encoding in (sys.stdin, "utf-8-sig"), (sys.stdout, "utf-8"), (sys.stderr, "utf-8"):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else encoding, errors="replace")
    try:
        try:
            _run(sys.argv[1:])
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except Refused as refusal:
        _fail(str(refusal))
    except BrokenPipeError:
        _drop_output()
        sys.exit(1)
    except OSError as problem:
        if problem.errno not in NO_ROOM:
            raise
        _drop_output()
        _fail(f"The output cannot be written: {problem.strerror}.")


def _fail(cause: str) -> None:
    with suppress(OSError):  # It may be bound for the same disk.
        print(cause, file=sys.stderr)
    sys.exit(2)


def _drop_output() -> None:
    """Discard what could not be written, or Python would try again as it exits, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _interrupt_once(*_: object) -> None:
    """Handle Ctrl-C, and ignore another while the workers are being stopped, or that would hang."""
    ends = time.monotonic() + WINDING_UP_SECONDS

    def again(*_: object) -> None:
        if time.monotonic() > ends:
            os._exit(130)

    signal.signal(signal.SIGINT, again)
    raise KeyboardInterrupt


def _run(arguments: list[str]) -> None:
    if arguments == ["--version"]:
        from importlib.metadata import version

        print("lastroll", version("lastroll"))
        return
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in HELP):
        arguments.insert(0, "serve")
    has_workers = arguments[0] not in WITHOUT_WORKERS
    if has_workers and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _interrupt_once)
    try:
        _commands(arguments[0])(arguments, prog_name="lastroll")
    finally:
        if signal.getsignal(signal.SIGINT) is _interrupt_once:
            signal.signal(signal.SIGINT, signal.default_int_handler)
