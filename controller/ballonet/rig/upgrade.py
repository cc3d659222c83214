"""Flashing one board of a running rig."""

from ballonet.errors import Refused, require
from ballonet.reading import echo, fold
from ballonet.rig import flashing
from ballonet.rig.driver import LinkReading
from ballonet.rig.rig import Rig


def flash_board(rig: Rig, name: str) -> None:
    """Its stands must be homed afterwards. The other boards carry on."""
    _require_ready(rig, name)
    # Building takes the longest, and the motors go on holding meanwhile.
    with flashing.built_image() as image:
        link = _require_ready(rig, name)
        with rig.detached(link.board):
            try:
                flashing.load(image, link.port or "")
            except Refused as refusal:
                cure = "Check its USB cable. If it no longer answers, flash it from Set up the rig."
                raise Refused(f"{str(refusal).rstrip('.')}. {cure}") from None


def _require_ready(rig: Rig, name: str) -> LinkReading:
    status = rig.status()
    link = next((link for link in status.links if fold(link.board) == fold(name)), None)
    if link is None:
        raise Refused(f"There is no Uno {echo(name)}.")
    # Only a board that has answered is known to be ours, and flashing wipes whatever is there.
    require(
        link.connected,
        f'The Uno "{link.board}" is not connected. Check its USB cable, or if it is a new one, '
        "flash it from Set up the rig.",
    )
    for stand in status.stands:
        if stand.board == link.board:
            require(stand.at_rest, f"Wait for stand {stand.name} to stop.")
    return link
