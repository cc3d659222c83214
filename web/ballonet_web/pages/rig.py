"""The rig page and the set-up wizard."""

from flask import redirect, render_template
from flask.typing import ResponseReturnValue

from ballonet.reading import MAX_FILE_BYTES
from ballonet.rig import files
from ballonet.rig.drivers.uno.ports import likely_ports
from ballonet.rig.wizard import POWER
from ballonet_web import guard
from ballonet_web.api import upkeep, wizard
from ballonet_web.pages.common import blueprint


@blueprint.get("/rig")
def rig() -> str:
    guard.actor().require_referee()
    path = guard.session().rig.file
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            text = file.read(MAX_FILE_BYTES)
    except OSError:
        text = ""
    return render_template(
        "rig.html",
        findings=upkeep.findings(),
        text=text,
        has_last_good=files.last_good(path).exists(),
        may_power_off=upkeep.may_power_off(),
    )


@blueprint.get("/rig/setup")
def setup() -> ResponseReturnValue:
    guard.actor().require_referee()
    if (running := guard.session().wizard) is None:
        return redirect("/rig")
    ports = likely_ports() if running.stage == "board" else []
    return render_template("setup.html", wizard=running, ports=ports, models=wizard, POWER=POWER)
