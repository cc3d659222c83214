"""The line to one board: finding it, one frame in flight, retries, and losing it."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from serial import SerialTimeoutException

from ballonet.rig.driver import Clock, Fault, LinkReading
from ballonet.rig.drivers.uno import protocol
from ballonet.rig.drivers.uno.conversation import Conversation, WrongBoard
from ballonet.rig.drivers.uno.ports import Ports
from ballonet.rig.drivers.uno.protocol import Request

_RETRY_S = 0.05
#: Tries are counted, not seconds, so that a pause on this side is not blamed on the line.
_TRIES = 8
#: Opening the port resets an Uno, and its bootloader then takes up to two seconds.
_HELLO_S, _HELLO_TRIES = 0.25, 14
_SEARCH_S = 0.5
#: Each look at a port resets what is on it, so one that will not do is left alone this long.
_SHUN_S = 5.0
_LONGEST_LINE = 128


class Link:
    """`pump` belongs to one thread. Any other works on the board inside `talking`."""

    def __init__(self, board: Conversation, ports: Ports, clock: Clock) -> None:
        self.board = board
        self._ports, self._clock = ports, clock
        # Stop waits for this, so it is never held across a read, an open or a close.
        self._lock = threading.Lock()
        self._port: Any = None
        self._name: str | None = None
        self._trouble = "it is being looked for"
        self._broken = False
        self._shunned: dict[str, float] = {}
        self._search_at = float("-inf")
        self._heard = b""
        self._flight: Request | None = None
        self._sequence = self._tries = self._errors = 0
        self._sent_at = 0.0

    @contextmanager
    def talking(self) -> Iterator[Conversation]:
        """Whatever is asked of the board is sent at once, if the line is free."""
        with self._lock:
            yield self.board
            if self._flight is None:
                self._send_next()

    @contextmanager
    def looking(self) -> Iterator[Conversation]:
        with self._lock:
            yield self.board

    def stop(self) -> None:
        with self._lock:
            self._stop()

    def interrupt(self) -> None:
        """End all the board's motion, and leave its latch as it was."""
        with self._lock:
            if not self.board.stopped:
                self._stop()
                self.board.resume()

    def _stop(self) -> None:
        self.board.stop(self._clock())
        self._write(protocol.STOP)

    def reading(self) -> LinkReading:
        board = self.board
        known = board.identity, board.firmware, self._errors
        return LinkReading(board.config.name, board.status is not None, self._name, *known)

    @property
    def problem(self) -> str | None:
        if self.board.status:
            return None
        return f'The Uno "{self.board.config.name}" is not connected: {self._trouble}.'

    def pump(self) -> bool:
        """Listen for a moment, and say what is due. False when there is no port to listen to."""
        if self._broken:
            self.hang_up()
        if self._port is None and not self._open():
            return False
        try:
            data = self._port.read(self._port.in_waiting or 1)
        # Unplugging raises SerialException, OSError or termios.error, which share no base.
        except Exception as error:
            with self._lock:
                self._break(f"its cable has come out ({error})")
            return True
        with self._lock:
            *lines, rest = (self._heard + data).split(b"\n")
            self._heard = rest[-_LONGEST_LINE:]
            for line in lines:
                self._hear(line)
            if self._flight is None:
                self._send_next()
            else:
                self._retry(self._flight)
        return True

    def hang_up(self) -> None:
        with self._lock:
            port, name, self._port, self._name = self._port, self._name, None, None
            self._broken, self._flight, self._heard = False, None, b""
            self.board.lose(Fault.LINK_LOST, self._clock())
        if port is not None and name:
            with suppress(Exception):
                port.close()
            self._ports.release(name)

    def _open(self) -> bool:
        now, wanted = self._clock(), self.board.config.port
        if now < self._search_at:
            return False
        self._search_at = now + _SEARCH_S
        names = [wanted] if wanted else self._ports.likely()
        self._shunned = {n: until for n, until in self._shunned.items() if n in names}
        if not names:
            self._trouble = "none is plugged in. Check its USB cable"
        # Those never tried come first, so that one silent port cannot hide the rest.
        for name in sorted(names, key=lambda name: self._shunned.get(name, float("-inf"))):
            if now >= self._shunned.get(name, now) and self._ports.claim(name):
                try:
                    port = self._ports.open(name)
                except Exception as error:
                    self._ports.release(name)
                    self._trouble = f"{name} cannot be opened ({error}). Check its USB cable"
                    continue
                with self._lock:
                    self._port, self._name = port, name
                return True
        return False

    def _break(self, trouble: str, *, shun: bool = False) -> None:
        self._trouble, self._broken = trouble, True
        self.board.lose(Fault.LINK_LOST, self._clock())
        if shun and self._name:
            self._shunned[self._name] = self._clock() + _SHUN_S

    def _write(self, data: bytes) -> None:
        if self._port is not None and not self._broken:
            try:
                self._port.write(data)
            except SerialTimeoutException:
                # pyserial also raises this when the bytes went, and only this thread was slow.
                # If they did not go, the retries will find out.
                self._errors += 1
            except Exception as error:
                self._break(f"its cable has come out ({error})")

    def _transmit(self, request: Request, lead: bytes = b"") -> None:
        self._sent_at = self._clock()
        stop = protocol.STOP if self.board.owes_stop else b""
        self._write(stop + lead + protocol.encode(self._sequence, request))

    def _send_next(self) -> None:
        if self._port is None or self._broken:
            return
        if request := self.board.next_request(self._clock()):
            self._flight, self._tries = request, 1
            self._sequence = (self._sequence + 1) % 256
            self._transmit(request)

    def _retry(self, request: Request) -> None:
        greeting = request[0] == "hello"
        if self._broken or self._clock() - self._sent_at < (_HELLO_S if greeting else _RETRY_S):
            return
        if not greeting:
            self._errors += 1
        if not greeting and self._clock() - self._sent_at >= protocol.SILENCE_S:
            # This side has been frozen. The request is too old to make now.
            self._flight = None
        elif self._tries < (_HELLO_TRIES if greeting else _TRIES):
            self._tries += 1
            # The line end throws away whatever half of a frame the board is holding.
            self._transmit(request, b"\n")
        elif greeting:
            self._break(f"nothing answers on {self._name}. If it is a new Uno, flash it", shun=True)
        else:
            # The port stays open: closing it would reset the board, and let go of the motors.
            self._trouble, self._flight = "it has stopped answering. Check its USB cable", None
            self.board.lose(Fault.LINK_LOST, self._clock())

    def _hear(self, line: bytes) -> None:
        reply, request = protocol.decode(line), self._flight
        # We send nothing malformed, so that refusal means that the line damaged the frame.
        if reply is None or reply.refusal == protocol.Refusal.SYNTAX:
            if self.board.status:
                self._errors += 1
        elif request and reply.sequence == self._sequence and protocol.answers(reply, request):
            self._flight = None
            try:
                self.board.hear(request, reply, self._clock())
            except (WrongBoard, ValueError, IndexError) as error:
                self._break(f"there is a board on {self._name}, but {error}", shun=True)
