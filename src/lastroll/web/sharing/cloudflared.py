"""The host's own `cloudflared`: finding it, running it once, and reading what it prints."""

import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from threading import Event, Thread

from lastroll.engine.errors import Invalid
from lastroll.engine.text import tidy

KEEPER = (sys.executable, "-P", "-m", "lastroll.web.sharing.keeper")
# Its configuration, in place of the host's own, whose rules could send visitors elsewhere.
# Some versions try only UDP unless told otherwise. And it must drop an idle connection before
# uvicorn does, at 5 s, or a request sent just then is lost.
SETTINGS = "protocol: auto\nproxy-keepalive-timeout: 4s\n"
LONGEST_CAUSE = 200

# The address is alone in a row of a box. Its other lines name Cloudflare's own sites.
_ADDRESS = re.compile(r"\|\s+(https?://[A-Za-z0-9.:-]+)\s+\|")
_LOGGED = re.compile(r"\S+ (DBG|INF|WRN|ERR|FTL) ")


def find() -> str:
    if program := shutil.which("cloudflared"):
        return program
    how = {
        "win32": "Run `winget install --id Cloudflare.cloudflared`, and open a new terminal.",
        "darwin": (
            "Run `brew install cloudflared`, or without Homebrew, install the .pkg from "
            "https://github.com/cloudflare/cloudflared/releases."
        ),
    }.get(sys.platform, "Install its package for your system, from https://pkg.cloudflare.com.")
    raise Invalid(
        f"--share needs Cloudflare’s free program cloudflared, which is not installed. {how}"
    )


class Cloudflared:
    """One run of the program, as a quick tunnel to a port on loopback."""

    def __init__(self, program: str, port: int) -> None:
        self.address = ""  # once it has printed one, which may not answer yet
        self.complaint = ""  # the last thing that it said was wrong
        self.ended = Event()
        command = [program, "tunnel", "--no-autoupdate", "--url", f"http://127.0.0.1:{port}"]
        # These stand for its flags, and could name another tunnel or silence the address.
        environment = {
            name: value for name, value in os.environ.items() if not name.startswith("TUNNEL_")
        }
        self._keeper = subprocess.Popen(
            [*KEEPER, SETTINGS, *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=environment,
            encoding="utf-8",
            errors="replace",
            # Ctrl-C is for the server alone, which would otherwise see a tunnel die and restart it.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        Thread(target=self._read, daemon=True).start()

    def _read(self) -> None:
        assert self._keeper.stdout
        with self._keeper.stdout as lines:
            for line in lines:
                logged = _LOGGED.match(line)
                if found := _ADDRESS.search(line):
                    self.address = self.address or found[1]
                elif line.strip() and (not logged or logged[1] in ("ERR", "FTL")):
                    self.complaint = tidy(line[logged.end() if logged else 0 :])[:LONGEST_CAUSE]
        self.ended.set()

    def stop(self) -> None:
        assert self._keeper.stdin
        self._keeper.stdin.close()
        if not self.ended.wait(5) and sys.platform != "win32":  # Somebody has killed the keeper.
            with suppress(ProcessLookupError):
                os.killpg(self._keeper.pid, signal.SIGKILL)
        self._keeper.wait()
