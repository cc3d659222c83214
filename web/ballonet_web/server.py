"""waitress, tuned so that no crowd and no stalled phone can keep Stop from the rig."""

import logging
import socket
import sys
from typing import Any

from waitress.server import create_server
from waitress.task import ThreadedTaskDispatcher
from werkzeug.http import parse_cookie

from ballonet.session.session import Session
from ballonet_web import guard
from ballonet_web.app import create_app
from ballonet_web.stop_order import StopOrder
from ballonet_web.streams import STREAMS

_THREADS = STREAMS + 16
#: What a watcher asks for again and again. None of them waits for the lock or the disk.
_WATCHED = ("/", "/screen", "/banners", "/api/pulse")
#: Left alone, a phone that walks out of range holds its stream for over three minutes.
_VANISHED_MS = 15_000


class _WatchersApart(ThreadedTaskDispatcher):
    """Every busy thread competes with Stop for the interpreter, so a crowd gets only one."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._watchers = ThreadedTaskDispatcher()
        self._watchers.set_thread_count(1)

    def shutdown(self, cancel_pending: bool = True, timeout: int = 5) -> bool:
        self._watchers.shutdown(cancel_pending, timeout)
        return super().shutdown(cancel_pending, timeout)

    def add_task(self, task: Any) -> None:
        asked = task.requests[0]
        if not asked.error and asked.path in _WATCHED and not self._is_playing(asked.headers):
            self._watchers.add_task(task)
        else:
            super().add_task(task)

    def _is_playing(self, headers: dict[str, str]) -> bool:
        cookies = parse_cookie(headers.get("COOKIE"))
        actor = guard.identify(self._session, headers.get("AUTHORIZATION"), cookies)
        return actor.referee or actor.craft is not None


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family, backlog=1024)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _VANISHED_MS)
    return listener


def make_server(session: Session, listener: socket.socket) -> Any:
    """A server to `run`."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    dispatcher = _WatchersApart(session)
    dispatcher.set_thread_count(_THREADS)
    server = create_server(
        create_app(session),
        _dispatcher=dispatcher,
        sockets=[listener],
        ident="Ballonet",
        # Windows has only select(), which takes 512 sockets.
        connection_limit=450 if sys.platform == "win32" else 1000,
        asyncore_use_poll=True,
        channel_request_lookahead=1,
        channel_timeout=10,
        cleanup_interval=2,
        max_request_header_size=16_000,
        # Each route has its own limit, and `uploads.py` lets it refuse from the headers.
        max_request_body_size=2**63,
        # A streamed answer waits for its reader here. From 1 MB, waitress would spool it to /tmp.
        outbuf_high_watermark=512_000,
    )
    StopOrder(session, server)
    return server
