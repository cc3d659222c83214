"""Two ways for a template to avoid being rendered again."""

import re
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache

from markupsafe import Markup, escape

from ballonet_web.pages.plan import Plan
from ballonet_web.pages.scene import Scene
from ballonet_web.units import height_scale, metric

#: Enough for every part of every page of a game of 24 craft, twice over.
_PARTS_KEPT = 1024
#: A scene is never asked for again once the game has moved on, and holds the whole of its state.
_SCENE_PARTS_KEPT = 64
#: Users' text is escaped, so it can never pass for one of these marks.
_BY_MOTION = re.compile(r"<!--moving (\d+)-->(.*?)<!--at rest-->(.*?)<!--end-->", re.DOTALL)


def part(macro: Callable[..., Markup], *values: Hashable) -> Markup:
    """A macro's HTML, rendered once for all who ask with equal values and the same units.

    The macro must be imported, and without context, so that it can see nothing else.
    """
    units = metric(), height_scale()
    for value in values:
        if isinstance(value, Scene | Plan):
            return _rendered_from_scene(macro, units, values)
    return _rendered(macro, units, values)


def _render(macro: Callable[..., Markup], units: Hashable, values: tuple[Hashable, ...]) -> Markup:
    return macro(*values)


_rendered = lru_cache(maxsize=_PARTS_KEPT)(_render)
_rendered_from_scene = lru_cache(maxsize=_SCENE_PARTS_KEPT)(_render)


def by_motion(stand: int, moving: str, at_rest: str) -> Markup:
    """Both of the things that may be said of a stand. `for_motion` picks the one that is true."""
    both = f"<!--moving {stand:d}-->{escape(moving)}<!--at rest-->{escape(at_rest)}<!--end-->"
    return Markup(both)


def for_motion(html: str, at_rest: Sequence[bool]) -> str:
    """A whole page, as it reads now. From then on `static/live.js` does the same for it."""

    def true_now(found: re.Match[str]) -> str:
        return found[3] if at_rest[int(found[1])] else found[2]

    return _BY_MOTION.sub(true_now, html)
