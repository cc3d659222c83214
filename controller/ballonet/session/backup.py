"""Everything that a referee has stored, in one zip file: games, scenarios, designs and the rig.

The referee's key is left out. A backup gets passed around, and each Pi's card should stay good.
"""

import io
import itertools
import tempfile
import zipfile
import zlib
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from ballonet.errors import Malformed, Refused
from ballonet.journal import Journal, JournalError, NewerJournal
from ballonet.rig.config import parse_config
from ballonet.session import matching
from ballonet.session.session import Session
from ballonet.session.settings import Settings, StoredRest
from ballonet.session.view import View

MAX_BYTES = 32_000_000
_MAX_UNPACKED_BYTES = 1_000_000_000
_VERSION = b"1"
_MARK, _GAMES, _RIG = "ballonet-backup", "ballonet.sqlite3", "rig.toml"
#: All that zipfile raises for a file that is damaged, encrypted or oddly packed.
_UNREADABLE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    KeyError,
    RuntimeError,
    ValueError,
    OSError,
)


def make(session: Session) -> bytes:
    packed = io.BytesIO()
    with tempfile.TemporaryDirectory() as scratch:
        with session.store.disk() as journal:
            journal.copy_to(Path(scratch, _GAMES))
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            archive.writestr(zipfile.ZipInfo(_MARK), _VERSION)
            archive.write(Path(scratch, _GAMES), _GAMES)
            if session.rig.file.exists():
                archive.write(session.rig.file, _RIG)
    return packed.getvalue()


def _unpack(data: bytes, folder: Path) -> bytes | None:
    """Puts the games in the folder, and returns the rig file."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > _MAX_UNPACKED_BYTES:
                raise Malformed("The backup unpacks to more than 1 GB. Nothing was changed.")
            if archive.read(_MARK) != _VERSION:
                raise Refused("A newer Ballonet made this backup. Upgrade first.")
            if not archive.getinfo(_GAMES).file_size:
                raise ValueError("it holds no games")
            archive.extract(_GAMES, folder)
            return archive.read(_RIG) if _RIG in archive.namelist() else None
    except _UNREADABLE as error:
        raise Malformed(
            f"This is not a Ballonet backup, or it is damaged ({error}). Nothing was changed."
        ) from None


def restore(session: Session, data: bytes) -> None:
    """Check all of it first. What it replaces is kept in the data folder."""
    with tempfile.TemporaryDirectory() as scratch:
        rig = _unpack(data, Path(scratch))
        their_stands = None
        if rig is not None:
            their_stands = [s.name for s in parse_config(rig, "The backup's rig file").stand]
        _check_games(Path(scratch, _GAMES))
        with closing(Journal(Path(scratch, _GAMES))) as incoming:

            def prepare(present: View, stands: list[str], rest: StoredRest) -> Journal:
                view = _restored(View.load(incoming), their_stands or stands, present, stands)
                with incoming.transaction():
                    for key, note in view.with_settings(rest=rest).notes().items():
                        incoming.keep(key, note)
                _keep_a_copy(session.journal)
                return incoming

            session.owner.restore(prepare, rig)


def _check_games(path: Path) -> None:
    try:
        with closing(Journal(path)) as trial:
            trial.check()
            View.load(trial)
    except NewerJournal as error:
        raise Refused(str(error)) from None
    except JournalError:
        raise Malformed("The games in this backup are damaged. Nothing was changed.") from None


def _restored(theirs: View, their_stands: list[str], ours: View, our_stands: list[str]) -> View:
    """A backup brings the matching, scale and north that were set in it. What was never set
    there stays as this table has it, and so does Manual: a backup frees no jammed stand.
    """
    here, there = ours.settings.with_stands_renamed(our_stands, their_stands), theirs.settings
    manual = tuple(dict.fromkeys([*there.manual, *here.manual]))[: matching.MOST_REMEMBERED]
    view = theirs.with_settings(manual=manual)
    for key in ("north", "true_scale"):
        if getattr(there, key) == Settings.model_fields[key].default:
            view = view.with_settings(**{key: getattr(here, key)})
    if theirs.match and there.display_ceiling == theirs.match.scenario.display_ceiling:
        view = view.with_settings(display_ceiling=ours.ceiling_for(theirs.match.scenario))
    if there.stands == matching.filled({}, their_stands, theirs.craft_names):
        view = view.with_settings(stands=here.stands)
    return replace(view, settings=view.settings.matched(their_stands, view.craft_names))


def _keep_a_copy(journal: Journal) -> None:
    if path := journal.path:
        names = (
            path.with_name(f"{path.stem}.replaced-{n}{path.suffix}") for n in itertools.count(1)
        )
        journal.copy_to(next(name for name in names if not name.exists()))
