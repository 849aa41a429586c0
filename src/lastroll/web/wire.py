"""uvicorn's WebSocket, with a way to send that never waits.

By ASGI alone, each socket would need a task of its own to be safe from a reader that stops, and
waking four of those costs as much as playing the move. All else still goes by ASGI.
"""

from collections.abc import Callable

from starlette.websockets import WebSocket
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.protocol import State


class Wire(WebSocketsSansIOProtocol):
    backed_up = False  # its reader has yet to take what was sent, so send no more
    on_clear: Callable[[], None] | None = None

    def push(self, message: bytes) -> None:
        """Send JSON. To a socket that is closing, it goes nowhere."""
        if self.conn.state is State.OPEN and not self.transport.is_closing():
            self.conn.send_text(message)
            self.transport.write(*self.conn.data_to_send())

    async def run_asgi(self) -> None:
        self.scope["extensions"]["wire"] = {"wire": self}
        try:
            await super().run_asgi()
        finally:
            del self.scope["extensions"]["wire"]
            self.on_clear = None

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.conn.parser.close()  # It refers back to its owner, and would wait for the collector.

    def shutdown(self) -> None:
        if self.backed_up:  # A polite close would queue behind all that is unread.
            self.transport.abort()
        else:
            super().shutdown()

    def pause_writing(self) -> None:
        super().pause_writing()
        self.backed_up = True

    def resume_writing(self) -> None:
        super().resume_writing()
        self.backed_up = False
        if self.on_clear:
            self.on_clear()


def wire_of(websocket: WebSocket) -> Wire:
    wire: Wire = websocket.scope["extensions"]["wire"]["wire"]
    return wire
