"""Who has the rig, and every way in which that can change. docs/architecture.md draws it."""

from enum import StrEnum

from ballonet.rig.config import RigConfig
from ballonet.session.errors import Conflict


class Mode(StrEnum):
    GAME = "game"  # The stands follow the game.
    PARKED = "parked"  # Each model goes to its floor.
    PACKED = "packed"  # Each stand retracts fully.
    WAITING = "waiting"  # The rig file has changed, so each stand stays where it is.
    SETUP = "setup"  # Only the wizard moves them.
    DISPLAY = "display"  # The stands follow the display loop's game.
    VISITORS = "visitors"  # The stands follow the visitors' balloons, or the playlist.


class Trigger(StrEnum):
    PLAY = "play"  # A command, or the dice for one.
    EDIT = "edit"  # Seats and settings.
    JOG = "jog"  # Home, or a nudge.
    BOB = "bob"
    FLASH = "flash"  # Outside the set-up, which has its own way.
    FLY = "fly"
    PARK = "park"
    PACK = "pack"
    OPEN_GAME = "open_game"
    START_DISPLAY = "start_display"
    RENEW_DISPLAY = "renew_display"
    END_DISPLAY = "end_display"  # By the referee's word, the time limit or Stop.
    START_VISITORS = "start_visitors"
    RENEW_VISITORS = "renew_visitors"
    END_VISITORS = "end_visitors"  # By the referee's word, or the time limit.
    BEGIN_SETUP = "begin_setup"
    END_SETUP = "end_setup"
    CHANGE_RIG = "change_rig"  # By an edit, or by a backup that has another.
    RESTORE = "restore"


GAME, PARKED, PACKED, WAITING, SETUP, DISPLAY, VISITORS = Mode
#: The trigger is refused in that mode.
NO = None

# fmt: off
_COLUMNS =                  (GAME,     PARKED,   PACKED,   WAITING,  SETUP,    DISPLAY,  VISITORS)
TRANSITIONS: dict[Trigger, tuple[Mode | None, ...]] = {
    Trigger.PLAY:           (GAME,     PARKED,   PACKED,   WAITING,  SETUP,    NO,       NO),
    Trigger.EDIT:           (GAME,     PARKED,   PACKED,   WAITING,  SETUP,    DISPLAY,  VISITORS),
    Trigger.JOG:            (GAME,     PARKED,   PACKED,   WAITING,  SETUP,    DISPLAY,  VISITORS),
    Trigger.BOB:            (GAME,     PARKED,   PACKED,   NO,       NO,       DISPLAY,  NO),
    Trigger.FLASH:          (GAME,     PARKED,   PACKED,   WAITING,  NO,       NO,       NO),
    Trigger.FLY:            (GAME,     GAME,     GAME,     GAME,     NO,       GAME,     GAME),
    Trigger.PARK:           (PARKED,   PARKED,   PARKED,   PARKED,   NO,       PARKED,   PARKED),
    Trigger.PACK:           (PACKED,   PACKED,   PACKED,   PACKED,   NO,       PACKED,   PACKED),
    Trigger.OPEN_GAME:      (GAME,     GAME,     GAME,     GAME,     SETUP,    GAME,     GAME),
    Trigger.START_DISPLAY:  (DISPLAY,  DISPLAY,  DISPLAY,  DISPLAY,  NO,       DISPLAY,  DISPLAY),
    Trigger.RENEW_DISPLAY:  (NO,       NO,       NO,       NO,       NO,       DISPLAY,  NO),
    Trigger.END_DISPLAY:    (GAME,     PARKED,   PACKED,   WAITING,  SETUP,    PARKED,   VISITORS),
    Trigger.START_VISITORS: (VISITORS, VISITORS, VISITORS, VISITORS, NO,       VISITORS, VISITORS),
    Trigger.RENEW_VISITORS: (NO,       NO,       NO,       NO,       NO,       NO,       VISITORS),
    Trigger.END_VISITORS:   (GAME,     PARKED,   PACKED,   WAITING,  SETUP,    DISPLAY,  PARKED),
    Trigger.BEGIN_SETUP:    (SETUP,    SETUP,    SETUP,    SETUP,    SETUP,    SETUP,    SETUP),
    Trigger.END_SETUP:      (NO,       NO,       NO,       NO,       PARKED,   NO,       NO),
    Trigger.CHANGE_RIG:     (WAITING,  WAITING,  WAITING,  WAITING,  WAITING,  WAITING,  WAITING),
    Trigger.RESTORE:        (PARKED,   PARKED,   PACKED,   WAITING,  PARKED,   PARKED,   PARKED),
}
# fmt: on

NOT_IN_SETUP = "The set-up has not been started."
VISITORS_CLOSED = "The visitors' game is closed."
#: A refusal gives the trigger's reason if it has one, and otherwise the mode's.
_REFUSALS: dict[Trigger | Mode, str] = {
    Trigger.END_SETUP: NOT_IN_SETUP,
    Trigger.RENEW_DISPLAY: "The display loop has ended.",
    Trigger.RENEW_VISITORS: VISITORS_CLOSED,
    WAITING: "The stands are waiting, since the rig file changed. Tap Fly or Park first.",
    SETUP: "The rig is being set up. Save the set-up, or give it up, first.",
    DISPLAY: "The display loop has the table. The referee can end it.",
    VISITORS: "The visitors' game has the table. The referee can end it.",
}


def after(mode: Mode, trigger: Trigger) -> Mode:
    """The mode that follows. Raises `Conflict` if the trigger is not allowed in this one."""
    following = TRANSITIONS[trigger][_COLUMNS.index(mode)]
    if following is None:
        raise Conflict(_REFUSALS.get(trigger) or _REFUSALS[mode])
    return following


def on_rig(mode: Mode, config: RigConfig) -> Mode:
    """With no motors there is nothing to park, pack or keep waiting."""
    return GAME if mode in (PARKED, PACKED, WAITING) and not config.motor_stands else mode
