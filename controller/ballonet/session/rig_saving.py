"""Storing a new rig file together with the settings that name its stands."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from ballonet.journal import JournalError
from ballonet.rig.config import parse_config, simulated_config
from ballonet.session import rig_draft
from ballonet.session.rig_draft import RigDraft
from ballonet.session.store import Store
from ballonet.session.view import View


def stands_in(data: bytes | None, place: str) -> list[str]:
    """None is to have no rig file. Raises `Malformed` for one with a mistake."""
    config = simulated_config() if data is None else parse_config(data, place)
    return [stand.name for stand in config.stand]


def following_names(
    store: Store, draft: RigDraft, before: Sequence[str], after: Sequence[str]
) -> Callable[[View], View]:
    """What to commit before the draft is finished."""

    def follow_names(view: View) -> View:
        draft.name_in(store.journal)
        return replace(view, settings=view.settings.with_stands_renamed(before, after))

    return follow_names


def finish(store: Store, draft: RigDraft, before: View) -> None:
    """If the file cannot be put in place, the commit is taken back."""

    def take_back(_: View) -> View:
        rig_draft.name_none_in(store.journal)
        return before

    try:
        draft.finish()
    except OSError:
        with suppress(JournalError):
            store.commit(take_back)
        raise
