"""All that keeps one app's open pages up to date."""

from flask import current_app

from ballonet.session.session import Session
from ballonet_web.live_pages import LivePages
from ballonet_web.pulse import Pulse
from ballonet_web.streams import Streams


class Live:
    def __init__(self, session: Session) -> None:
        self.pulse = Pulse(session)
        self.streams = Streams(session, self.pulse.settled)
        self.pages = LivePages(self.pulse.launch)


def live() -> Live:
    found: Live = current_app.extensions["live"]
    return found
