"""The pages. Each is fetched whole, and from then on is sent what has changed."""

from ballonet_web.pages import following, library, play, rig
from ballonet_web.pages.common import blueprint

__all__ = ["blueprint", "following", "library", "play", "rig"]
