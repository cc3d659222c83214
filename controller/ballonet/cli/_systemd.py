"""Telling systemd that the service is up, and still minding the stands."""

import os
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress


def _notify(message: str) -> None:
    address = os.environ["NOTIFY_SOCKET"]
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as link, suppress(OSError):
        link.sendto(message.encode(), "\0" + address[1:] if address[0] == "@" else address)


@contextmanager
def watched(ticks: Callable[[], int]) -> Iterator[None]:
    """Feed the watchdog only while `ticks` rises, so that a hung service is restarted."""
    ending = threading.Event()

    def feed() -> None:
        seen = ticks()
        while not ending.wait(int(os.environ["WATCHDOG_USEC"]) / 4e6):
            before, seen = seen, ticks()
            if seen != before:
                _notify("WATCHDOG=1")

    if os.environ.get("NOTIFY_SOCKET"):
        _notify("READY=1")
        if os.environ.get("WATCHDOG_USEC"):
            threading.Thread(target=feed, name="watchdog", daemon=True).start()
    try:
        yield
    finally:
        ending.set()
