"""Who is asking, from where, and with what."""

import ipaddress
import json
import socket
from collections.abc import Mapping
from functools import cache
from typing import Any, NoReturn

from flask import Response, current_app, request
from werkzeug.exceptions import RequestEntityTooLarge

from ballonet.errors import Malformed
from ballonet.reading import MAX_DEPTH, MAX_DIGITS, check_depth, check_size, echo
from ballonet.session.errors import Forbidden
from ballonet.session.seats import Actor
from ballonet.session.session import Session

MAX_JSON_BYTES = 64_000
_COOKIE_DAYS = 30


def session() -> Session:
    found: Session = current_app.extensions["session"]
    return found


def identify(session: Session, authorization: str | None, cookies: Mapping[str, str]) -> Actor:
    if authorization is not None:
        scheme, _, token = authorization.partition(" ")
        return session.identify(token.strip()) if scheme.lower() == "bearer" else Actor()
    as_referee = session.identify(cookies.get("referee", ""))
    return as_referee if as_referee.referee else session.identify(cookies.get("seat", ""))


def actor() -> Actor:
    return identify(session(), request.headers.get("Authorization"), request.cookies)


def remember(response: Response, cookie: str, token: str) -> Response:
    response.set_cookie(cookie, token, _COOKIE_DAYS * 86_400, httponly=True, samesite="Lax")
    return response


@cache
def _own_names() -> set[str]:
    bare = {"localhost", "ballonet", socket.gethostname().lower().partition(".")[0]}
    return {name + ending for name in bare for ending in ("", ".local", ".lan")}


def host_is_ours(host: str) -> bool:
    """Any address will do, since the Pi's changes. A stranger's name is a rebinding attack."""
    name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return name.lower().rstrip(".") in _own_names()
    return True


def origin_is_ours(origin: str | None, host: str) -> bool:
    """Browsers name the page behind every POST. Other clients name none."""
    return origin is None or origin.lower() == f"http://{host.lower().removesuffix(':80')}"


def check_request() -> None:
    if not host_is_ours(request.host):
        raise Forbidden("Open the table by its IP address, or as ballonet.local.")
    if request.method == "POST" and not origin_is_ours(request.origin, request.host):
        raise Forbidden("Another site cannot command the table.")


def body(limit: int) -> bytes:
    too_large = RequestEntityTooLarge(f"The request is larger than {limit // 1000:,} kB.")
    if (request.content_length or 0) > limit:
        raise too_large
    # A body sent in chunks names no length, and Flask cuts it off at this one without a word.
    request.max_content_length = limit + 1
    data = request.get_data()
    if len(data) > limit:
        raise too_large
    return data


def _not_a_number(word: str) -> NoReturn:
    raise ValueError(f"{word} is not a number")


def _integer(digits: str) -> int:
    if len(digits) > MAX_DIGITS:
        raise Malformed(f"The request: the number {echo(digits)} has over {MAX_DIGITS:,} digits.")
    return int(digits)


def json_body() -> Any:
    text = body(MAX_JSON_BYTES) or b"{}"
    try:
        data = json.loads(text, parse_constant=_not_a_number, parse_int=_integer)
        check_depth(data, "The request")
        check_size(data, "The request")
        # Half of a surrogate pair, or 1e999, gets past the parser and could never be stored.
        json.dumps(data, ensure_ascii=False, allow_nan=False).encode()
    except RecursionError:
        raise Malformed(f"The request: it is nested more than {MAX_DEPTH} deep.") from None
    except ValueError as error:
        raise Malformed(f"The request is not valid JSON: {error}.") from None
    return data
