"""The pulse that every open page is sent, and the streams that carry it."""

import json
import secrets
import threading
import time
from collections.abc import Callable, Iterator

from flask import Response, request, stream_with_context

from ballonet.session.errors import Busy
from ballonet.session.session import Session
from ballonet_web import guard

#: Each stream holds a thread. Other pages poll.
STREAMS, STREAMS_FOR_WATCHERS = 32, 20
#: The server puts under this name a function that tells how many bytes it has yet to send.
UNSENT = "UNSENT.BYTES"
_HEARTBEAT_S = 1.0
_PULSE_KEEPS_S = 0.04


class Live:
    def __init__(self, session: Session) -> None:
        self._session = session
        #: Counts start again at each launch, so a page must be able to tell launches apart.
        self.launch = secrets.token_hex(3)
        self._lock = threading.Lock()
        self._streams = 0
        self._pulse = (-1, 0.0, "", True)

    def pulse(self) -> tuple[str, bool]:
        """What every page needs many times a second, as JSON, and whether all is at rest."""
        session = self._session
        edition, now = session.changes.count, session.clock()
        made_for, made_at, text, settled = self._pulse
        if made_for != edition or now - made_at >= _PULSE_KEEPS_S:
            rig = session.rig.status()
            news = {
                "edition": f"{self.launch}-{edition}",
                "revision": session.view.revision,
                "problem": session.store.problem,
                "stopped": rig.stopped,
                "settled": rig.settled,
                "altitudes": [stand.altitude for stand in rig.stands],
                "positions_mm": [stand.position_mm for stand in rig.stands],
                "pointer": rig.pointer.toward,
            }
            text, settled = json.dumps(news), rig.settled
            self._pulse = edition, now, text, settled
        return text, settled

    def stream(self, message: Callable[[str], str], frame_s: float) -> Response:
        """Server-sent events, each made from a pulse: at a change, and every frame in motion."""
        actor = guard.actor()
        most = STREAMS if actor.referee or actor.craft is not None else STREAMS_FOR_WATCHERS
        with self._lock:
            if self._streams >= most:
                raise Busy("Every stream is taken. Poll /api/pulse.")
            self._streams += 1
        events = stream_with_context(self._events(message, frame_s))
        response = Response(events, mimetype="text/event-stream")
        response.call_on_close(self._release)
        return response

    def _release(self) -> None:
        with self._lock:
            self._streams -= 1

    def _events(self, message: Callable[[str], str], frame_s: float) -> Iterator[str]:
        session = self._session
        gone = request.environ.get("waitress.client_disconnected", lambda: False)
        unsent = request.environ.get(f"HTTP_{UNSENT}", lambda: 0)
        while not (session.ticker.ending.is_set() or gone()):
            # A slow phone is not queued what it has missed. When it can hear, it gets the latest.
            if unsent():
                session.ticker.ending.wait(frame_s)
                continue
            edition = session.changes.count
            pulse, settled = self.pulse()
            yield event(message(pulse))
            # All the streams keep the same beat, so that one pulse serves them all.
            beat_s = _HEARTBEAT_S if settled else frame_s
            session.changes.wait(edition, beat_s - time.monotonic() % beat_s)


def event(text: str) -> str:
    return f"data: {text}\n\n"
