"""The pages. Each is rendered whole, and an open page fetches itself again when told of news."""

from ballonet_web.pages import library, play, rig
from ballonet_web.pages.common import blueprint

__all__ = ["blueprint", "library", "play", "rig"]
