"""The server's speed, beside boardgame.io's, in one run. It needs Linux, Node and npm.

uv run python -m bench.speed [tables|live|crowd|memory|leaving|length|start|weight|pages ...]
"""

import os
import platform
import subprocess
import sys
import time

import uvloop

from bench.pages import pages, start, weight
from bench.playing import crowd, leaving, length, live, memory, tables
from lastroll.web.server import allow_many_sockets

if __name__ == "__main__":
    every = start, weight, tables, live, crowd, memory, leaving, length, pages
    parts = {part.__name__: part for part in every}
    if unknown := set(sys.argv[1:]) - set(parts):
        sys.exit(f"There is no part called {min(unknown)}. Choose from: {', '.join(parts)}.")
    allow_many_sockets()
    node = subprocess.check_output(["node", "--version"], text=True).strip()
    print(f"Python {platform.python_version()}, Node {node}, {os.cpu_count()} cores")
    began = time.perf_counter()
    for name in sys.argv[1:] or parts:
        uvloop.run(parts[name]())
    print(f"\nThat took {time.perf_counter() - began:.0f} s.")
