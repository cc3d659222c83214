"""What the rig is to show in each mode."""

from collections.abc import Sequence

from ballonet.rig.calibration import Rest, Staging
from ballonet.rules.pose import Pose
from ballonet.session import matching
from ballonet.session.match import Match
from ballonet.session.modes import Mode
from ballonet.session.settings import Settings

_REST: dict[Mode, Rest] = {
    Mode.GAME: "fly",
    Mode.PARKED: "park",
    Mode.PACKED: "pack",
    Mode.WAITING: "stay",
    Mode.SETUP: "stay",
    Mode.DISPLAY: "fly",
    Mode.VISITORS: "glide",
}


def stage(
    mode: Mode,
    match: Match | None,
    settings: Settings,
    stands: Sequence[str],
    rod_mm: float | None = None,
) -> tuple[Pose, Staging]:
    """`match` is the game that is shown: the display loop's, in that mode."""
    pose = match.pose if match else Pose()
    if match:
        settings = settings.for_game(match.state)
    hanging = matching.filled(settings.stands, stands, [craft.name for craft in pose.craft])
    ceiling = settings.display_ceiling
    off_table = frozenset(craft.name for craft in pose.craft if not settings.on_table(craft))
    if mode == Mode.DISPLAY and match:
        # Nobody slides the stands during a display, so no craft leaves the table.
        ceiling, off_table = match.scenario.display_ceiling, frozenset()
    return pose, Staging(
        stands={stand: name for stand, name in hanging.items() if name and stand in stands},
        parked=off_table,
        display_ceiling=ceiling,
        true_scale=settings.true_scale,
        north_deg=settings.north,
        manual=frozenset(settings.manual),
        rest=_REST[mode],
        gentle=mode == Mode.DISPLAY,
        rod_mm=rod_mm,
    )
