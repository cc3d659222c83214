"""A simulated board behind a serial port (a pty), running in real time."""

import os
import selectors
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Self

from ballonet.rig.drivers.uno.protocol import STOP
from ballonet.simulator.board import Board
from ballonet.simulator.bootloader import Bootloader

_PAUSE_S = 0.001
#: A slow computer makes the board slow. It never makes the host seem silent.
_LONGEST_RUN_S = 0.01
#: How soon the listener notices that the bridge is closing.
_LISTEN_S = 0.02
_STOPS_KEPT = 4096


class Bridge:
    """Inside `with`, the board answers at `port`. A `blank` one waits to be flashed first."""

    def __init__(self, board: Board, port: Path, *, blank: bool = False) -> None:
        self.board = board
        self.port = str(port)
        self.bootloader = Bootloader() if blank else None
        #: Hold it to keep the board still while reading or changing its world.
        self.lock = threading.Lock()
        #: The `time.monotonic` at which each of the latest Stop bytes came off the line.
        self.stops_heard_at: deque[float] = deque(maxlen=_STOPS_KEPT)
        #: If it is set, it is told of all that comes off the line, with the time.
        self.wiretap: Callable[[float, bytes], None] | None = None
        self._from_host: SimpleQueue[bytes] = SimpleQueue()
        self._closing = threading.Event()
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            line = self._open_line(stack)
            for job in (self._listen, self._keep_time):
                thread = threading.Thread(target=job, args=(line,), daemon=True)
                thread.start()
                stack.callback(thread.join)
                stack.callback(self._closing.set)
            self._cleanup = stack.pop_all()
        return self

    def __exit__(self, *error: object) -> None:
        self._cleanup.close()

    def _open_line(self, stack: ExitStack) -> int:
        # Windows has no such module, and `ballonet --help` imports this one.
        import tty

        board_end, host_end = os.openpty()
        stack.callback(os.close, board_end)
        stack.callback(os.close, host_end)
        tty.setraw(host_end)
        os.set_blocking(board_end, False)
        link = Path(self.port)
        link.symlink_to(os.ttyname(host_end))
        stack.callback(link.unlink)
        return board_end

    def _listen(self, line: int) -> None:
        """It has its own thread so that the time of a Stop does not wait on the simulation."""
        with selectors.DefaultSelector() as selector:
            selector.register(line, selectors.EVENT_READ)
            while not self._closing.is_set():
                if not selector.select(_LISTEN_S):
                    continue
                heard_at = time.monotonic()
                data = os.read(line, 4096)
                # In an image that is being flashed, the same byte is only data.
                if not self.bootloader:
                    self.stops_heard_at.extend([heard_at] * data.count(STOP))
                if self.wiretap:
                    self.wiretap(heard_at, data)
                self._from_host.put(data)

    def _keep_time(self, line: int) -> None:
        last = time.monotonic()
        while not self._closing.wait(_PAUSE_S):
            data = b""
            while not self._from_host.empty():
                data += self._from_host.get()
            now = time.monotonic()
            with self.lock:
                if self.bootloader:
                    reply = self._run_bootloader(self.bootloader, data)
                else:
                    reply = self._run_firmware(data, min(now - last, _LONGEST_RUN_S))
            last = now
            # As on a real line, what nobody reads is lost.
            with suppress(BlockingIOError):
                os.write(line, reply)

    def _run_firmware(self, data: bytes, seconds: float) -> bytes:
        self.board.write(data)
        self.board.run(seconds)
        return self.board.read()

    def _run_bootloader(self, bootloader: Bootloader, data: bytes) -> bytes:
        reply = bootloader.hear(data)
        if bootloader.finished:
            image = Path(self.port).with_name("flashed.bin")
            image.write_bytes(bootloader.flash)
            self.board.flash(image)
            self.bootloader = None
        return reply
