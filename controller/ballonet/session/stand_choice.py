"""The question at first start: motors, hand stands, or just looking."""

from contextlib import suppress
from dataclasses import replace
from typing import Literal

from ballonet.errors import require
from ballonet.journal import JournalError
from ballonet.rig import files
from ballonet.rig.config import config_text, simulated_config
from ballonet.session.session import Session
from ballonet.session.view import View

#: "both" adds hand stands to the motors that the rig file has.
Answer = Literal["motors", "hand", "looking", "both"]

_HAND_STANDS = b'# Stands with no motors, one for every craft.\ndriver = "hand"\n'
_HAND_BOARD = b'\n# Every craft that has no motor is on a hand stand.\n[[board]]\ndriver = "hand"\n'


def is_asked(session: Session) -> bool:
    """Whoever has a rig file has answered by it."""
    rig = session.rig
    return rig.missing_ok and not session.view.hands.answered and not rig.file.exists()


def choose(session: Session, answer: Answer, version: str | None) -> None:
    """`version` is that of the rig file, which is kept as the previous one if it is replaced."""
    owner, rig = session.owner, session.rig
    if answer == "motors":
        owner.begin_setup()
    elif answer == "hand":
        owner.change_rig_file(_HAND_STANDS, version)
    elif answer == "both":
        present = files.contents(rig.file) or b""
        config = files.config_in(present)
        require(config, "Set the motors up first.")
        require(config and not config.has_hand_stands, "This rig has hand stands already.")
        owner.change_rig_file(present + _HAND_BOARD, version)
    elif not rig.missing_ok:
        # A file that was named on the command line must go on being there.
        owner.change_rig_file(config_text(simulated_config()).encode(), version)
    elif rig.file.exists():
        owner.change_rig_file(None, version)
    if answer == "looking":
        owner.edit(_answered)
        return
    # The change is made, so it must not be reported as failed.
    with suppress(JournalError):
        owner.edit(_answered)


def _answered(view: View) -> View:
    return replace(view, hands=view.hands.model_copy(update={"answered": True}))
