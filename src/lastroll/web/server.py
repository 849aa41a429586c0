"""Running the server: finding a port, saying where it is, and serving until stopped."""

import errno
import socket
import webbrowser
from threading import Thread

import segno
import uvicorn

from lastroll.engine.errors import Invalid
from lastroll.web.app import make_app
from lastroll.web.limits import LARGEST_BODY
from lastroll.web.site import Site

DEFAULT_PORT = 7654
PORTS_TO_TRY = 50


def listen(host: str, port: int | None) -> socket.socket:
    """A port that was asked for must be free. The default moves on to the next that is."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    ports = range(DEFAULT_PORT, DEFAULT_PORT + PORTS_TO_TRY) if port is None else [port]
    for each in ports:
        try:
            return socket.create_server((host, each), family=family, backlog=2048)
        except OSError as problem:
            if problem.errno != errno.EADDRINUSE:
                raise Invalid(
                    f"Cannot listen on {host}, port {each}: {problem.strerror}."
                ) from None
    raise Invalid(f"Port {ports[-1]} is in use. Choose another with --port.")


def announce(site: Site) -> None:
    first, *others = [site.public_url] if site.public_url else site.addresses
    print(f"\nLast Roll is at {first}\n")
    segno.make_qr(first).terminal(compact=True, border=2)
    if site.public_url:
        print(f"\nThis process listens at {site.addresses[0]}")
    elif others:
        print(f"\nIf phones cannot reach that, try: {', '.join(others)}")
    print("\nPress Ctrl-C to stop. Every game is kept.", flush=True)


def open_browser(url: str) -> None:
    Thread(target=webbrowser.open, args=(url,), daemon=True).start()


def run(site: Site, listener: socket.socket) -> None:
    config = uvicorn.Config(
        make_app(site),
        log_level="warning",
        access_log=False,
        server_header=False,
        ws="websockets-sansio",
        ws_max_size=LARGEST_BODY,
        ws_per_message_deflate=False,  # Compression would triple the memory of a socket.
        timeout_graceful_shutdown=2,
    )
    uvicorn.Server(config).run([listener])
