"""Keeping a tunnel open: waiting until its address answers, and replacing one that has failed."""

import socket
import time
from collections.abc import Callable
from contextlib import closing
from http.client import HTTPException
from threading import Event, Thread
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

from lastroll.web.sharing.cloudflared import Cloudflared

ADDRESS_SECONDS = 45  # to print one. It gives Cloudflare 15.
# A name that is looked up before it exists is remembered as missing, by the router too, for half
# an hour. So the first look waits, and waits longer if that has just happened.
SETTLE_SECONDS = (10.0, 20.0, 30.0)
ASK_SECONDS = 2.0  # between looks, until it answers
WATCH_SECONDS = 20.0  # between looks, from then on
# cloudflared mends a broken connection, which keeps the address. But it also tries for ever to
# mend a tunnel that Cloudflare has forgotten, as after a long sleep.
SILENT_SECONDS = 120.0
RETRY_SECONDS = (1.0, 5.0, 15.0, 60.0, 300.0)  # Cloudflare refuses those who ask too often.
STEADY_SECONDS = 60  # that a tunnel must last, for its end to count as a first failure


class _Failed(Exception):
    """A tunnel is of no more use. The message says why."""


class Tunnel:
    """A quick tunnel, kept open by a thread. `url` is its address while that answers, or "".

    It leads to a `listener` of its own. So the port that a request came to says whether it is a
    remote visitor's, and no header can say otherwise.
    """

    def __init__(self, program: str) -> None:
        self.url = ""
        self.listener = socket.create_server(("127.0.0.1", 0), backlog=2048)
        self.listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.local_end: tuple[str, int] = self.listener.getsockname()
        self._program = program
        self._closing = Event()
        self._run: Cloudflared | None = None

    def open(self, opened: Callable[[str], None], failed: Callable[[str, float], None]) -> None:
        """`opened` is told each address, and `failed` each cause and the wait for the next try."""
        Thread(target=self._keep_open, args=(opened, failed), daemon=True).start()

    def close(self) -> None:
        self._closing.set()
        if self._run:
            self._run.stop()

    def _keep_open(
        self, opened: Callable[[str], None], failed: Callable[[str, float], None]
    ) -> None:
        failures = 0
        while not self._closing.is_set():
            began = time.monotonic()
            try:
                self._run = run = Cloudflared(self._program, self.local_end[1])
                self._wait_for_address(run)
                _wait(run, _nth(SETTLE_SECONDS, failures))
                self._watch(run, opened)
            except (_Failed, OSError) as problem:
                if self.url and time.monotonic() - began > STEADY_SECONDS:
                    failures = 0
                self.url, cause = "", str(problem)
            if self._closing.is_set():
                return
            if self._run:
                self._run.stop()
            failed(cause, pause := _nth(RETRY_SECONDS, failures))
            failures += 1
            self._closing.wait(pause)

    def _wait_for_address(self, run: Cloudflared) -> None:
        until = time.monotonic() + ADDRESS_SECONDS
        while not run.address:
            if time.monotonic() > until:
                raise _Failed(f"cloudflared gave no address in {ADDRESS_SECONDS} s")
            _wait(run, 0.05)

    def _watch(self, run: Cloudflared, opened: Callable[[str], None]) -> None:
        """Keep checking that the address answers, and raise `_Failed` once it has long been silent.

        Silence is added up from our own waits, and not the clock, so that the time for which this
        computer slept does not count.
        """
        silent = 0.0
        while True:
            if not (trouble := _trouble_with(run.address, was_open=bool(self.url))):
                silent = 0
                if not self.url:
                    self.url = run.address
                    opened(self.url)
            elif silent >= SILENT_SECONDS:
                causes = "; ".join(filter(None, (trouble, run.complaint)))
                raise _Failed(f"{run.address} does not answer ({causes})")
            _wait(run, pause := WATCH_SECONDS if self.url else ASK_SECONDS)
            silent += pause


def _nth(waits: tuple[float, ...], failures: int) -> float:
    return waits[min(failures, len(waits) - 1)]


def _wait(run: Cloudflared, seconds: float) -> None:
    if run.ended.wait(seconds):
        raise _Failed(f"cloudflared has stopped{f' ({run.complaint})' if run.complaint else ''}")


def _trouble_with(url: str, was_open: bool) -> str:
    """Why a visitor to this address would not reach us, or "" if they would."""
    try:
        with urlopen(Request(f"{url}/healthz", headers={"User-Agent": "lastroll"}), timeout=5):
            return ""
    except HTTPError as reply:
        with closing(reply):
            # A new tunnel would cure neither a full one nor our own store.
            return "" if was_open and reply.code in (429, 503) else f"HTTP {reply.code}"
    except (OSError, HTTPException) as problem:
        return str(problem.reason if isinstance(problem, URLError) else problem) or "no reply"
