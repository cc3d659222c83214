"""The big screen."""

import math
from types import SimpleNamespace

from flask import render_template, request

from ballonet.session.seating import is_lost, pieces_in
from ballonet_web import addresses
from ballonet_web.pages import crowd_words
from ballonet_web.pages.common import blueprint, restores, snapshot
from ballonet_web.pages.model import TableModel
from ballonet_web.pages.show import Show, height_in_words
from ballonet_web.units import use_scale

#: Not the module itself, through whose imports a template could reach the session.
_CROWD_WORDS = SimpleNamespace(
    caption=crowd_words.caption,
    plainly=crowd_words.plainly,
    throws=crowd_words.throws,
    without_degrees=crowd_words.without_degrees,
)


@blueprint.app_template_filter()
def shrink(text: str, room: int) -> float:
    """The share of its usual type size at which text fits a box that holds `room` letters."""
    return round(min(math.sqrt(room / max(len(text), 1)), 1), 2)


def _has_a_free_seat(table: TableModel) -> bool:
    if table.match is None or table.match.state.over or table.is_lent:
        return False
    pieces = pieces_in(table.match.state).items()
    return any(not is_lost(piece) and not table.seating.is_played(name) for name, piece in pieces)


@blueprint.get("/screen")
def screen() -> str:
    picture = snapshot().picture
    scene, table = picture.screen_scene, picture.table
    use_scale(scene.scale if scene else None)
    return render_template(
        "screen.html",
        scene=scene,
        show=Show.of(scene, table, restores()) if scene else None,
        address=addresses.for_phones(request.host),
        invitation="Scan to play" if _has_a_free_seat(table) else "Scan to watch",
        crowd_words=_CROWD_WORDS,
        height_in_words=height_in_words,
    )
