"""What every template can use."""

from functools import lru_cache
from typing import Any, NamedTuple

import segno
from flask import Blueprint, request
from markupsafe import Markup

from ballonet.rig.status import RigStatus
from ballonet.rules import geometry
from ballonet.rules.dice import show_face
from ballonet.session.view import View
from ballonet_web import addresses, guard
from ballonet_web.api.play import live
from ballonet_web.pages import forms
from ballonet_web.pages.model import TableModel
from ballonet_web.units import lengths, measure, metric

blueprint = Blueprint("pages", __name__)


@blueprint.app_template_filter()
def percent(chance: float) -> str:
    """Never rounded to a certainty."""
    if 0 < chance < 0.01:
        return "under 1%"
    return "over 99%" if 0.99 < chance < 1 else f"{chance:.0%}"


@blueprint.app_template_filter()
@lru_cache(maxsize=8)
def qr(text: str) -> Markup:
    return Markup(segno.make_qr(text).svg_inline(omitsize=True, border=2, light="#fff"))


blueprint.add_app_template_filter(measure)
blueprint.add_app_template_filter(lengths)
blueprint.add_app_template_filter(show_face)
blueprint.add_app_template_filter(geometry.direction)
blueprint.add_app_template_global(forms.fields_of)
blueprint.add_app_template_global(addresses.wifi_password)


class Snapshot(NamedTuple):
    #: Read first: a page may be newer than its edition says, and must never be older.
    edition: str
    view: View
    rig: RigStatus


def snapshot() -> Snapshot:
    """One for the whole request, so that a page's revision is that of all that it shows."""
    if "ballonet.snapshot" not in request.environ:
        session = guard.session()
        request.environ["ballonet.snapshot"] = Snapshot(
            live().edition, session.view, session.rig.status()
        )
    taken: Snapshot = request.environ["ballonet.snapshot"]
    return taken


@blueprint.app_context_processor
def _surroundings() -> dict[str, Any]:
    return {
        "edition": snapshot().edition,
        "table": TableModel.of(guard.session(), snapshot().view, snapshot().rig),
        "rig": snapshot().rig,
        "actor": guard.actor(),
        "metric": metric(),
        "theme": request.cookies.get("theme", ""),
    }
