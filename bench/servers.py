"""The servers under test, each a process of its own on loopback."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

PEER = Path(__file__).with_name("peer")
WITH_MARATHON = f"--packs={Path(__file__).with_name('packs')}"
LASTROLL = (sys.executable, "-m", "lastroll")
START_SECONDS, STOP_SECONDS = 60, 10


class Server:
    def __init__(self, process: subprocess.Popen[bytes], port: int, http: httpx.Client) -> None:
        self.process, self.port, self.http = process, port, http
        self.took = 0.0  # seconds from the command to its first reply

    def cpu(self) -> float:
        """Seconds so far, in user and kernel code, on all of its threads."""
        return time.clock_gettime(~self.process.pid << 3 | 2)  # Linux's id for that clock

    def memory(self) -> dict[str, int]:
        """Resident bytes and, for the peer, what its heap holds just after a collection."""
        heap = self.http.get("/heap")
        pages = int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1])
        resident = {"resident": pages * os.sysconf("SC_PAGESIZE")}
        return resident | ({"live heap": heap.json()["bytes"]} if heap.is_success else {})


Serving = AbstractContextManager[Server]


@contextmanager
def _serving(command: Sequence[str], port: int, env: Mapping[str, str]) -> Iterator[Server]:
    with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60) as http:
        began = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, env={**os.environ, **env})
        try:
            server = Server(process, port, http)
            while not server.took:
                if process.poll() is not None or time.perf_counter() > began + START_SECONDS:
                    raise RuntimeError(f"{command} did not start")
                try:
                    http.get("/healthz")
                    server.took = time.perf_counter() - began
                except httpx.ConnectError:
                    time.sleep(0.005)
            yield server
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(STOP_SECONDS)
            process.kill()
            process.wait()


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def ours(
    *more: str, store: Path | None = None, command: Sequence[str] = LASTROLL, **env: str
) -> Iterator[Server]:
    with TemporaryDirectory() as folder:
        port, store = _free_port(), store or Path(folder, "tables.sqlite")
        flags = ["--host=127.0.0.1", f"--port={port}", f"--store={store}", "--no-browser"]
        flags += ["--tables-an-hour=0", *more]
        with _serving([*command, "serve", *flags], port, env) as server:
            yield server


@contextmanager
def peer(files: bool) -> Iterator[Server]:
    if not (PEER / "node_modules").exists():
        subprocess.run(["npm", "install", "--silent", "--no-package-lock"], cwd=PEER, check=True)
    with TemporaryDirectory() as folder:
        port = _free_port()
        command = ["node", "--expose-gc", str(PEER / "server.js"), str(port), *[folder] * files]
        with _serving(command, port, {"NODE_ENV": "production"}) as server:
            yield server
