"""The app factory, and how each kind of failure is answered."""

from collections.abc import MutableMapping
from typing import Any

from flask import Flask, Response, jsonify, render_template, request
from flask.templating import Environment
from flask.typing import ResponseReturnValue
from jinja2 import StrictUndefined
from werkzeug.exceptions import HTTPException

from ballonet.errors import Malformed, Refused, Rejected
from ballonet.journal import JournalError
from ballonet.session.errors import Busy, Conflict, Forbidden, TooFast, Unidentified
from ballonet.session.session import Session
from ballonet_web import api, guard, pages
from ballonet_web.live import Live
from ballonet_web.pages.snapshot import Snapshots
from ballonet_web.units import lengths, note_units

_STATUS: dict[type[Exception], int] = {
    Malformed: 400,
    Unidentified: 401,
    Forbidden: 403,
    Conflict: 409,
    Refused: 422,
    TooFast: 429,
    Busy: 503,
    JournalError: 503,
}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
        "frame-ancestors 'none'; base-uri 'none'; form-action 'self'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


class _Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Ours never change, and Jinja's own ChainMap makes every import in a template slow.
        return {**self.globals, **(d or {})}


def create_app(session: Session) -> Flask:
    app = Flask(__name__)
    app.extensions["session"] = session
    app.extensions["live"] = Live(session)
    app.extensions["snapshots"] = Snapshots(session)
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.jinja_environment = _Templates
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "undefined": StrictUndefined}
    app.before_request(note_units)
    app.before_request(guard.check_request)
    app.after_request(_add_headers)
    for failure in (Rejected, JournalError, HTTPException):
        app.register_error_handler(failure, _explain)
    app.register_blueprint(api.blueprint)
    app.register_blueprint(pages.blueprint)
    return app


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def _explain(error: Exception) -> ResponseReturnValue:
    if isinstance(error, HTTPException):
        status, message = error.code or 500, error.description
    else:
        status = next(code for kind, code in _STATUS.items() if isinstance(error, kind))
        match = guard.session().view.match
        reason = error.reason if isinstance(error, Rejected) else str(error)
        message = lengths(reason, match.state.craft if match else ())
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    if request.path.startswith("/api/") or not guard.host_is_ours(request.host):
        return jsonify(error=message), status, headers
    return render_template("error.html", message=message, status=status), status, headers
