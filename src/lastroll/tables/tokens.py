"""Tokens and room codes."""

import hmac
import secrets
from hashlib import sha256

# No vowels, so that a code spells nothing, and none of the letters that are misread or misheard.
CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
CODE_LENGTH = 4
_WATCHER = "w."


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def new_token() -> str:
    return secrets.token_urlsafe(24)


def digest(token: str) -> str:
    """What is stored in a token's place."""
    return sha256(token.encode(errors="replace")).hexdigest()[:32]


def watcher_token(secret: bytes, nonce: str = "") -> str:
    """A token for a table's public view. It is signed, not stored, so a crowd costs nothing."""
    nonce = nonce or secrets.token_hex(8)
    signature = hmac.digest(secret, f"watch/{nonce}".encode(errors="replace"), sha256)
    return f"{_WATCHER}{nonce}.{signature.hex()[:32]}"


def is_watcher(secret: bytes, token: str) -> bool:
    nonce = token.removeprefix(_WATCHER).partition(".")[0]
    return hmac.compare_digest(digest(token), digest(watcher_token(secret, nonce)))
