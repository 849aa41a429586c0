"""To keep a first load small, styles and scripts are sent without comments and indents, and a
style sheet with those that it imports from its own folder."""

import asyncio
import re
from hashlib import sha256

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MOST_KEPT = 100  # files. There are fewer, but a visitor can spell a path in many ways.

_COMMENT = re.compile(rb"^ *(//.*$|/\*(?s:.*?)\*/)|^ +", re.MULTILINE)
_IMPORT = re.compile(rb'^@import "([\w-]+\.css)";$', re.MULTILINE)


def trimmed(source: bytes) -> bytes:
    """Lines keep their numbers. A file with a string of several lines is left as it is."""
    if any(line.count(b"`") % 2 or line.endswith(b"\\") for line in source.splitlines()):
        return source
    return _COMMENT.sub(lambda found: b"\n" * found[0].count(b"\n"), source)


class Trimming:
    """ASGI middleware, for GET requests for a static style sheet or script."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self._kept: dict[str, tuple[bytes, str]] = {}  # each path's body and ETag

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        body, etag = self._kept.get(path := scope["path"]) or await self._load(scope)
        headers = {"etag": etag}
        if etag in Headers(scope=scope).get("if-none-match", ""):
            response = Response(None, 304, headers)
        else:
            kind = "text/css" if path.endswith(".css") else "text/javascript"
            response = Response(body, 200, headers, kind)
        await response(scope, receive, send)

    async def _load(self, scope: Scope) -> tuple[bytes, str]:
        body = await self._with_imports(scope)
        tagged = body, f'"{sha256(body).hexdigest()[:32]}"'
        if len(self._kept) < MOST_KEPT:
            self._kept[scope["path"]] = tagged
        return tagged

    async def _with_imports(self, scope: Scope) -> bytes:
        folder, body = scope["path"].rpartition("/")[0], await self._read(scope, scope["path"])
        for line in list(_IMPORT.finditer(body)):
            body = body.replace(line[0], await self._read(scope, f"{folder}/{line[1].decode()}"))
        return body

    async def _read(self, scope: Scope, path: str) -> bytes:
        messages: list[Message] = []

        async def keep(message: Message) -> None:
            messages.append(message)

        # With no headers or extensions, the file comes whole and in the messages themselves.
        # `receive` never returns, or the file would be cut short if this browser hung up.
        plain = {**scope, "path": path, "headers": [], "extensions": {}}
        await self.app(plain, asyncio.Future, keep)
        if messages[0]["status"] != 200:
            raise HTTPException(messages[0]["status"])
        return trimmed(b"".join(each.get("body", b"") for each in messages))
