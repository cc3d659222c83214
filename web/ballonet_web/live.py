"""Telling the open pages what has changed."""

import json
import secrets
import threading
from collections.abc import Callable, Hashable, Iterator

from ballonet.session.session import Session

#: Each stream holds a thread. Other pages poll.
STREAMS, STREAMS_FOR_WATCHERS = 32, 20
_HEARTBEAT_S, _FRAME_S = 1.0, 0.1
_PULSE_KEEPS_S = 0.04
_MOST_PAGES = 64


class Live:
    def __init__(self, session: Session) -> None:
        self._session = session
        #: A page's edition is the count of changes that it was drawn at. Editions start again at
        #: each launch, so a page must be able to tell launches apart.
        self._launch = secrets.token_hex(3)
        self._lock = threading.Lock()
        self._streams = 0
        self._pulse = (-1, 0.0, "", True)
        self._pages: tuple[int, dict[Hashable, str]] = (-1, {})

    @property
    def edition(self) -> str:
        return f"{self._launch}-{self._session.changes.count}"

    def pulse(self) -> tuple[str, bool]:
        """What every page needs many times a second, as JSON, and whether all is at rest."""
        session = self._session
        edition, now = session.changes.count, session.clock()
        made_for, made_at, text, settled = self._pulse
        if made_for != edition or now - made_at >= _PULSE_KEEPS_S:
            rig = session.rig.status()
            news = {
                "edition": f"{self._launch}-{edition}",
                "revision": session.view.revision,
                "problem": session.store.problem,
                "stopped": rig.stopped,
                "altitudes": [stand.altitude for stand in rig.stands],
                "positions_mm": [stand.position_mm for stand in rig.stands],
                "pointer": rig.pointer.toward,
            }
            text, settled = json.dumps(news), rig.settled
            self._pulse = edition, now, text, settled
        return text, settled

    def page(self, key: Hashable, render: Callable[[], str]) -> str:
        """A crowd all asks for the same page at the same moment, so it is made once."""
        edition = self._session.changes.count
        if self._pages[0] != edition or len(self._pages[1]) > _MOST_PAGES:
            self._pages = edition, {}
        pages = self._pages[1]
        if key not in pages:
            pages[key] = render()
        return pages[key]

    def admit(self, *, seated: bool) -> bool:
        """Take a stream's place, if there is one. `release` gives it back."""
        with self._lock:
            free = self._streams < (STREAMS if seated else STREAMS_FOR_WATCHERS)
            if free:
                self._streams += 1
            return free

    def release(self) -> None:
        with self._lock:
            self._streams -= 1

    def stream(self, gone: Callable[[], bool]) -> Iterator[str]:
        session = self._session
        while not (session.ticker.ending.is_set() or gone()):
            edition = session.changes.count
            text, settled = self.pulse()
            yield f"data: {text}\n\n"
            session.changes.wait(edition, _HEARTBEAT_S if settled else _FRAME_S)
