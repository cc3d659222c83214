"""Handing a large request to its route while its body is still on the way.

waitress alone would first spool the whole body, whoever sent it, to the temporary folder, and in
the thread that hears Stop. Here the route sees the headers first, and reads the body if it wants
it. What it leaves unread is received and thrown away, because closing a socket on unread bytes
resets it, and the sender would never see the refusal.
"""

import io
import threading
from typing import Any

from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser, ParsingError
from waitress.utilities import BadRequest

from ballonet.errors import Malformed
from ballonet_web.guard import MAX_JSON_BYTES

#: With this much waiting for the route, the socket is left unread, which slows the sender.
_MOST_WAITING_BYTES = 256_000
_READ_BYTES = 65_536
_MOST_FRAMING_BYTES = 16_000
SILENCE_S = 30.0


class _Pipe(io.RawIOBase):
    """The sockets' thread appends, and never waits. The route's thread reads."""

    def __init__(self, channel: Any, start: bytes, *, must_invite: bool) -> None:
        self._channel, self._must_invite = channel, must_invite
        self._waiting = bytearray(start)
        self._changed = threading.Condition()
        #: None while more may come.
        self._whole: bool | None = None

    @property
    def full(self) -> bool:
        return len(self._waiting) >= _MOST_WAITING_BYTES

    def append(self, data: bytes) -> None:
        with self._changed:
            if not self.closed:
                self._waiting += data
                self._changed.notify()

    def end(self, *, whole: bool) -> None:
        with self._changed:
            self._whole = whole
            self._changed.notify()

    def getfile(self) -> "_Pipe":
        return self

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if self._must_invite:
            self._must_invite = False
            self._channel.write_soon(b"HTTP/1.1 100 Continue\r\n\r\n")
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or self._whole is not None, SILENCE_S)
            if not self._waiting and not self._whole:
                raise Malformed("The upload broke off before its end. Nothing was changed.")
            was_full, count = self.full, min(len(buffer), len(self._waiting))
            buffer[:count] = self._waiting[:count]
            del self._waiting[:count]
        if was_full:
            self._channel.server.pull_trigger()
        return count

    def close(self) -> None:
        with self._changed:
            super().close()
            self._waiting.clear()


def _is_misframed(receiver: Any) -> bool:
    """waitress keeps a chunk's heading and the last trailer in memory, however long they are."""
    framing = getattr(receiver, "control_line", b""), getattr(receiver, "trailer", b"")
    return bool(receiver.error) or max(map(len, framing)) > _MOST_FRAMING_BYTES


class Request(HTTPRequestParser):
    """One with a small body is whole before it takes a thread, so a slow sender holds none."""

    headers: dict[str, str]

    def __init__(self, channel: "Channel") -> None:
        super().__init__(channel.adj)
        self._channel = channel

    def parse_header(self, header_plus: bytes) -> None:
        try:
            super().parse_header(header_plus)
        except ValueError:
            raise ParsingError("The address or the Content-Length cannot be read") from None

    def received(self, data: bytes) -> int:
        consumed = super().received(data)
        receiver: Any = self.body_rcv
        if self.completed or receiver is None:
            return consumed
        if _is_misframed(receiver):
            self.error, self.completed = BadRequest("A chunk's heading is too long"), True
        elif max(self.content_length, len(receiver)) > MAX_JSON_BYTES:
            start = receiver.buf.get()
            receiver.buf = _Pipe(self._channel, start, must_invite=self.expect_continue)
            self._channel.arriving = receiver
            self.expect_continue, self.completed = False, True
            # A sender that is refused may give up part way, so nothing can follow this request.
            self.headers["CONNECTION"] = "close"
        return consumed


class _RestOfBody(HTTPRequestParser):
    """It takes the place of the next request, and is never complete."""

    def __init__(self, channel: "Channel") -> None:
        super().__init__(channel.adj)
        self._channel = channel

    def received(self, data: bytes) -> int:
        receiver = self._channel.arriving
        if receiver is not None:
            receiver.received(data)
            if receiver.completed or _is_misframed(receiver):
                self._channel.end_body(whole=not _is_misframed(receiver))
        return len(data)


class Channel(HTTPChannel):
    #: waitress's receiver for a body whose request has been handed over.
    arriving: Any = None
    _answered = False

    def new_request(self) -> Request:
        return Request(self)

    def parser_class(self, adj: Any) -> HTTPRequestParser:  # type: ignore[override]
        return self.new_request() if self.arriving is None else _RestOfBody(self)

    def end_body(self, *, whole: bool) -> None:
        receiver, self.arriving = self.arriving, None
        if receiver is not None:
            receiver.buf.end(whole=whole)

    @property
    def close_when_flushed(self) -> bool:
        return self._answered and self.arriving is None

    @close_when_flushed.setter
    def close_when_flushed(self, answered: bool) -> None:
        self._answered = answered

    def readable(self) -> bool:
        receiver = self.arriving
        return super().readable() and (receiver is None or not receiver.buf.full)

    def recv(self, buffer_size: int) -> bytes:
        return super().recv(buffer_size if self.arriving is None else _READ_BYTES)

    def handle_close(self) -> None:
        self.end_body(whole=False)
        super().handle_close()
