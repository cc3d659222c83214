"""Who has the rig, and every way in which that can change. docs/architecture.md draws it."""

from enum import StrEnum

from ballonet.session.errors import Conflict


class Mode(StrEnum):
    GAME = "game"  # The stands follow the game.
    PARKED = "parked"  # Each model goes to its floor.
    PACKED = "packed"  # Each stand retracts fully.
    WAITING = "waiting"  # The rig file has changed, so each stand stays where it is.
    SETUP = "setup"  # Only the wizard moves them.
    DISPLAY = "display"  # The stands follow the display loop's game.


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
    BEGIN_SETUP = "begin_setup"
    END_SETUP = "end_setup"
    CHANGE_RIG = "change_rig"  # By an edit, or by a backup that has another.
    RESTORE = "restore"


GAME, PARKED, PACKED, WAITING, SETUP, DISPLAY = Mode
#: The trigger is refused in that mode.
NO = None

# fmt: off
_COLUMNS =                 (GAME,    PARKED,  PACKED,  WAITING, SETUP,   DISPLAY)
TRANSITIONS: dict[Trigger, tuple[Mode | None, ...]] = {
    Trigger.PLAY:          (GAME,    PARKED,  PACKED,  WAITING, SETUP,   NO),
    Trigger.EDIT:          (GAME,    PARKED,  PACKED,  WAITING, SETUP,   DISPLAY),
    Trigger.JOG:           (GAME,    PARKED,  PACKED,  WAITING, SETUP,   DISPLAY),
    Trigger.BOB:           (GAME,    PARKED,  PACKED,  NO,      NO,      DISPLAY),
    Trigger.FLASH:         (GAME,    PARKED,  PACKED,  WAITING, NO,      NO),
    Trigger.FLY:           (GAME,    GAME,    GAME,    GAME,    NO,      GAME),
    Trigger.PARK:          (PARKED,  PARKED,  PARKED,  PARKED,  NO,      PARKED),
    Trigger.PACK:          (PACKED,  PACKED,  PACKED,  PACKED,  NO,      PACKED),
    Trigger.OPEN_GAME:     (GAME,    GAME,    GAME,    GAME,    SETUP,   GAME),
    Trigger.START_DISPLAY: (DISPLAY, DISPLAY, DISPLAY, DISPLAY, NO,      DISPLAY),
    Trigger.RENEW_DISPLAY: (NO,      NO,      NO,      NO,      NO,      DISPLAY),
    Trigger.END_DISPLAY:   (GAME,    PARKED,  PACKED,  WAITING, SETUP,   PARKED),
    Trigger.BEGIN_SETUP:   (SETUP,   SETUP,   SETUP,   SETUP,   SETUP,   SETUP),
    Trigger.END_SETUP:     (NO,      NO,      NO,      NO,      PARKED,  NO),
    Trigger.CHANGE_RIG:    (WAITING, WAITING, WAITING, WAITING, WAITING, WAITING),
    Trigger.RESTORE:       (PARKED,  PARKED,  PACKED,  WAITING, PARKED,  PARKED),
}
# fmt: on

NOT_IN_SETUP = "The set-up has not been started."
#: A refusal gives the trigger's reason if it has one, and otherwise the mode's.
_REFUSALS: dict[Trigger | Mode, str] = {
    Trigger.END_SETUP: NOT_IN_SETUP,
    Trigger.RENEW_DISPLAY: "The display loop has ended.",
    WAITING: "The stands are waiting, since the rig file changed. Tap Fly or Park first.",
    SETUP: "The rig is being set up. Save the set-up, or give it up, first.",
    DISPLAY: "The display loop has the table. The referee can end it.",
}


def after(mode: Mode, trigger: Trigger) -> Mode:
    """The mode that follows. Raises `Conflict` if the trigger is not allowed in this one."""
    following = TRANSITIONS[trigger][_COLUMNS.index(mode)]
    if following is None:
        raise Conflict(_REFUSALS.get(trigger) or _REFUSALS[mode])
    return following
