"""The real `lastroll serve`, on loopback, for the length of a test."""

import re
import subprocess
import sys

import httpx


class Server:
    def __init__(
        self, folder, *flags, port=0, store=None, command=(sys.executable, "-m", "lastroll")
    ):
        self.folder = folder
        self.flags = flags
        self.port = port
        self.store = str(store or folder / "tables.sqlite")
        self.command = command
        self.log = folder / f"server-{id(self)}.log"

    def start(self):
        """Started again, it takes the same port."""
        arguments = ["serve", "--host=127.0.0.1", f"--port={self.port}", "--no-browser"]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, *arguments, "--store", self.store, *self.flags],
                stdout=subprocess.PIPE,
                stderr=log,
                encoding="utf-8",
                cwd=self.folder,
            )
        self.printed = ""
        for line in self.process.stdout:
            self.printed += line
            if "Ctrl-C" in line:
                break
        else:
            raise AssertionError(f"the server did not start:\n{self.printed}{self.log.read_text()}")
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)", self.printed)[1])
        self.url = f"http://127.0.0.1:{self.port}"
        self.http = httpx.Client(base_url=self.url, timeout=30, trust_env=False)
        assert self.http.get("/healthz").status_code == 200
        return self

    def kill(self):
        self.process.kill()
        self._ended()

    def stop(self):
        self.process.terminate()
        self._ended()

    def _ended(self):
        self.process.wait(timeout=20)
        self.process.stdout.close()
        self.http.close()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
