"""The rig page and the set-up wizard."""

from flask import redirect, render_template
from flask.typing import ResponseReturnValue

from ballonet.reading import MAX_FILE_BYTES
from ballonet.rig import files
from ballonet.rig.drivers.uno.ports import likely_ports
from ballonet_web import guard, rig_words
from ballonet_web.api import upkeep, wizard
from ballonet_web.pages.common import blueprint, snapshot
from ballonet_web.pages.model import SetupModel


@blueprint.get("/rig")
def rig() -> str:
    guard.actor().require_referee()
    session = guard.session()
    path = session.rig.file
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            text = file.read(MAX_FILE_BYTES)
    except OSError:
        text = ""
    return render_template(
        "rig.html",
        findings=upkeep.findings(),
        file_name=path.name,
        text=text,
        shutdown_question=rig_words.shutdown_question(snapshot().rig),
        flash_questions=rig_words.flash_questions(snapshot().rig),
        has_last_good=files.last_good(path).exists(),
        may_power_off=upkeep.may_power_off(),
    )


@blueprint.get("/rig/setup")
def setup() -> ResponseReturnValue:
    guard.actor().require_referee()
    session = guard.session()
    running = session.owner.wizard
    if running is None:
        return redirect("/rig")
    return render_template(
        "setup.html",
        setup=SetupModel.of(running),
        has_rig_file=session.rig.file.exists() and not session.rig.file_problem,
        ports=likely_ports() if running.stage == "board" else [],
        Choice=wizard.Choice,
        Measure=wizard.Measure,
        Trim=wizard.Trim,
    )
