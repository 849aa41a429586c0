"""The server's end of the worker: starting it, asking it, and noticing that it has died or hung."""

import asyncio
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from lastroll.engine.text import tidy
from lastroll.speech.worker import REPLY

COMMAND = (sys.executable, "-P", "-m", "lastroll.speech.worker")
LOAD_SECONDS = 60.0  # A virus scanner may read every library first.
SAY_SECONDS = 20.0
LONGEST_CAUSE = 200


class Failed(Exception):
    """The worker did not do what was asked. The message says why, to follow "it"."""


class Worker:
    """One process at a time, started when it is needed. Ask it one thing at a time.

    Pipes are read on a thread, as the event loop that we use on Windows has no subprocesses.
    """

    def __init__(self, command: tuple[str, ...] = COMMAND) -> None:
        self._command = command
        self._thread = ThreadPoolExecutor(1, "speech")
        self._process: subprocess.Popen[bytes] | None = None
        self._loaded: set[Path] = set()

    async def say(self, model: Path, words: str) -> bytes:
        """A WAV file. With no words, it only loads the voice. Any failure ends the process."""
        seconds = SAY_SECONDS if model in self._loaded else LOAD_SECONDS
        request = json.dumps([str(model), words]).encode() + b"\n"
        loop = asyncio.get_running_loop()
        try:
            async with asyncio.timeout(seconds):
                reply = await loop.run_in_executor(self._thread, self._ask, request)
        except TimeoutError:
            self.stop()
            raise Failed(f"gave no answer in {seconds:.0f} s") from None
        except BaseException:
            self.stop()
            raise
        self._loaded.add(model)
        return reply

    def call_off(self) -> None:
        """Have `say` give up soon, and return nothing. It may finish first."""
        if (process := self._process) and process.stdin:
            with suppress(OSError, ValueError):
                process.stdin.write(b"\n")
                process.stdin.flush()

    def _ask(self, request: bytes) -> bytes:
        try:
            process = self._process = self._process or subprocess.Popen(
                self._command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
        except OSError as problem:
            raise Failed(f"could not start ({problem.strerror})") from None
        assert process.stdin and process.stdout
        with suppress(OSError):  # If it has died, there is no reply either.
            process.stdin.write(request)
            process.stdin.flush()
        if len(head := process.stdout.read(REPLY.size)) == REPLY.size:
            worked, size = REPLY.unpack(head)
            if len(reply := process.stdout.read(size)) == size:
                if worked:
                    return reply
                raise Failed(f"reported {tidy(reply.decode())[:LONGEST_CAUSE].rstrip('.')}")
        code = process.wait()
        raise Failed(f"was ended by signal {-code}" if code < 0 else f"ended with code {code}")

    def stop(self) -> None:
        """End the process, which frees its memory. The next request starts another."""
        process, self._process = self._process, None
        self._loaded.clear()
        if process:
            process.kill()
            self._thread.submit(_reap, process)


def _reap(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), process:  # Leaving closes its pipes, and waits for it.
        pass
