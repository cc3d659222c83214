"""Putting a backup in place of what is stored. All of it is checked first, while play goes on."""

import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

from ballonet.disk import trouble
from ballonet.errors import Malformed, Refused
from ballonet.journal import Journal, JournalError, NewerJournal, files
from ballonet.journal.vetting import vet
from ballonet.rig import Rig
from ballonet.rig.config import parse_config, simulated_config
from ballonet.session import backup, matching, shapes
from ballonet.session.errors import Conflict
from ballonet.session.session import Session
from ballonet.session.settings import Settings
from ballonet.session.unpacking import Unpacker
from ballonet.session.view import View

SCRATCH_PREFIX = ".ballonet-restoring-"


@dataclass(frozen=True)
class _RigChoice:
    #: The names of the stands afterwards. None if the table keeps its own rig file.
    stands: list[str] | None
    #: What the referee might not expect.
    note: str | None = None


def restore(session: Session, upload: IO[bytes], size: int | None = None) -> str | None:
    """`size` is the upload's, if that is known. The games replaced stay in the data folder.

    Returns anything that the referee should know about the rig file.
    """
    pause = session.right_of_way.give_way
    with _scratch_folder(session) as scratch:
        games = scratch / backup.GAMES
        rig_file = Unpacker(scratch, pause).unpack(upload, size, games)
        with _games_explained():
            vet(games, "The backup's games", pause)
            incoming = Journal(games)
        with closing(incoming):
            with _games_explained():
                incoming.check()
                shapes.check(incoming, session.right_of_way)
                theirs = View.load(incoming)
                shapes.check_waiting_shots(theirs)
            choice = _choose_rig(session.rig, rig_file)

            def merge(present: View, stands: list[str]) -> View:
                return _restored(
                    theirs, stands if choice.stands is None else choice.stands, present, stands
                )

            session.store.wait_to_replace()
            # A replay would go on reading rows by their ids, from the wrong journal.
            session.replayer.show(None)
            try:
                session.owner.restore(incoming, merge, rig_file, keep_rig=choice.stands is None)
            finally:
                # It may have failed after the journal was replaced.
                session.board.sync()
        if session.journal.path:
            # The restore is done, so it must not be reported as failed. Start-up tries again.
            with suppress(OSError):
                files.drop_oldest_replaced(session.journal.path)
    # The backup may have been taken while a deleted game was being swept.
    session.sweeper.wake()
    return choice.note


def _choose_rig(rig: Rig, data: bytes | None) -> _RigChoice:
    if data is not None:
        try:
            config = parse_config(data, backup.RIG)
        except Malformed as mistake:
            return _RigChoice(
                None,
                f"The rig here stays as it was, since the backup's rig file cannot be used. "
                f"{mistake} To mend it, unpack the backup and paste it into Edit the rig file.",
            )
        return _RigChoice([stand.name for stand in config.stand])
    if not rig.missing_ok:
        why = "Ballonet was started with it"
        return _RigChoice(None, f"The backup has no rig file. {rig.file.name} stays, since {why}.")
    note = None
    if rig.file.exists():
        note = "The backup has no rig file, so the stands are now simulated."
        if not rig.file_problem:
            note += " To have yours back, tap Use the previous rig file."
    return _RigChoice([stand.name for stand in simulated_config().stand], note)


@contextmanager
def _scratch_folder(session: Session) -> Iterator[Path]:
    """Beside the journal, so that a rename ends the work. A Pi's /tmp may be its memory."""
    if not session.restoring.acquire(blocking=False):
        raise Conflict("Another backup is being restored. Wait for that to end.")
    path = session.journal.path
    try:
        with tempfile.TemporaryDirectory(
            prefix=SCRATCH_PREFIX,
            dir=path.resolve().parent if path else None,
            ignore_cleanup_errors=True,
        ) as scratch:
            yield Path(scratch)
    except OSError as error:
        raise JournalError(f"{trouble(error)} Nothing was changed.") from None
    finally:
        session.restoring.release()


@contextmanager
def _games_explained() -> Iterator[None]:
    try:
        yield
    except NewerJournal as error:
        raise Refused(str(error)) from None
    except JournalError as error:
        if not error.damaged:
            raise
        raise Malformed(
            "The games in this backup are damaged. Try another backup. Nothing was changed."
        ) from None


def _restored(theirs: View, their_stands: list[str], ours: View, our_stands: list[str]) -> View:
    """A backup brings the matching, scale and north that were set in it. What was never set
    there stays as this table has it, and so does Manual: a backup frees no jammed stand.
    """
    here, there = ours.settings.with_stands_renamed(our_stands, their_stands), theirs.settings
    manual = tuple(dict.fromkeys([*there.manual, *here.manual]))[: matching.MOST_REMEMBERED]
    # The rods are this table's, and nobody has set them for the backup's game.
    hands = ours.hands.model_copy(update={"rod_mm": theirs.hands.rod_mm or ours.hands.rod_mm})
    view = replace(theirs, hands=hands.with_ticks({})).with_settings(manual=manual)
    for key in ("north", "true_scale"):
        if getattr(there, key) == Settings.model_fields[key].default:
            view = view.with_settings(**{key: getattr(here, key)})
    if theirs.match and there.display_ceiling == theirs.match.scenario.display_ceiling:
        view = view.with_settings(display_ceiling=ours.ceiling_for(theirs.match.scenario))
    if there.stands == matching.filled({}, their_stands, theirs.craft_names):
        view = view.with_settings(stands=here.stands)
    return replace(view, settings=view.settings.matched(their_stands, view.craft_names))
