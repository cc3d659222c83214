"""What the pages need for stands that hands move, and the height scale to print."""

from flask import render_template
from jinja2 import pass_context
from jinja2.runtime import Context

from ballonet.rig.calibration import TRUE_MM_PER_INCH, mm_per_inch, rod_mm
from ballonet.session import stand_choice
from ballonet.session.modes import Mode
from ballonet.session.seats import Actor
from ballonet.session.staging import stage
from ballonet_web import guard
from ballonet_web.api.hands import Rod
from ballonet_web.pages import hand_words, height_scale
from ballonet_web.pages.common import blueprint, snapshot

blueprint.add_app_template_filter(hand_words.versions_due)


@blueprint.app_template_global()
def hand_rows(actor: Actor) -> list[hand_words.Row] | None:
    """The viewer's share of the list. None if the table has no list, or he has no craft."""
    picture = snapshot().picture
    has_craft = any(map(actor.commands, picture.view.craft_names))
    if picture.chores is None or not (actor.referee or has_craft):
        return None
    return [row for row in hand_words.rows(picture) if actor.commands(row.craft)]


@blueprint.app_template_global()
def asks_about_stands() -> bool:
    return stand_choice.is_asked(guard.session())


@blueprint.app_template_filter()
@pass_context
def moves(context: Context, label: str) -> str:
    """A control that will set motors going says so.

    Without the context, Jinja would work this out once, when it compiles the template.
    """
    return f"{label}: stands will move" if context["rig"].has_motors else label


@blueprint.get("/rig/scale")
def printed_scale() -> str:
    guard.actor().require_referee()
    view, config = snapshot().view, guard.session().rig.config
    # The real game's, whatever the display loop has on the stands.
    pose, staging = stage(Mode.GAME, view.match, view.settings, [], view.hands.rod_mm)
    per_inch = mm_per_inch(config, staging)
    listed = [stand.highest_mm for stand in config.stand if not config.has_motor(stand)]
    top_mm = max([rod_mm(config, staging), *listed])
    if not (config.stand or view.hands.rod_mm):
        # Nobody has said how tall the stands are, so paper is spent only on the game's heights.
        heights = [staging.display_ceiling, *(craft.altitude for craft in pose.craft)]
        highest = max(*heights, pose.scale.highest if pose.scale else 0)
        top_mm = min(top_mm, highest * per_inch)
    rise = view.hands.rod_mm and round(view.hands.rod_mm / TRUE_MM_PER_INCH, 4)
    return render_template(
        "height_scale.html",
        scale=height_scale.PrintedScale.of(pose.scale, per_inch, top_mm),
        tab_mm=height_scale.TAB_MM,
        strip_mm=height_scale.STRIP_MM,
        true_size=hand_words.is_true_size(per_inch),
        top=hand_words.height_on_the_scale(top_mm / per_inch, pose.scale, per_inch),
        Rod=Rod,
        rod={"rise": rise},
    )
