"""A refusal as HTTP: JSON for programs, a page for people."""

from urllib.parse import quote

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from lastroll.engine import errors
from lastroll.web.rendering import go_to, page

_STATUS = {
    errors.Unknown: 401,
    errors.Forbidden: 403,
    errors.NotFound: 404,
    errors.Stale: 409,
    errors.TooLarge: 413,
    errors.Invalid: 422,
    errors.TooMany: 429,
    errors.Unavailable: 503,
}
_TITLES = {401: "Who’s there?", 403: "Not for this screen", 404: "Nothing here", 503: "One moment"}


def status_of(refusal: Exception) -> int:
    if isinstance(refusal, HTTPException):
        return refusal.status_code
    return next((status for kind, status in _STATUS.items() if isinstance(refusal, kind)), 500)


def message_of(refusal: Exception) -> str:
    if isinstance(refusal, HTTPException):
        return "There is nothing at this address." if refusal.status_code == 404 else refusal.detail
    if isinstance(refusal, errors.Refused):
        return str(refusal)
    return "Something went wrong on the server. Everything that was stored is safe."


def json_response(body: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(body), status, media_type="application/json")


def refuse(request: Request, refusal: Exception) -> Response:
    status, message = status_of(refusal), message_of(refusal)
    wants_page = "text/html" in request.headers.get("accept", "")
    if request.scope["path"].startswith("/api/") or not wants_page:
        return json_response({"error": message}, status)
    code = request.scope.get("path_params", {}).get("code", "")
    if status == 405 and request.method == "GET":  # a phone that reopens the reply to a form
        return go_to(request, f"t/{quote(code, safe='')}" if code else "")
    return page(
        request,
        "refused.html",
        status,
        title=_TITLES.get(status, "That did not work"),
        message=message,
        status=status,
        code=code,
    )
