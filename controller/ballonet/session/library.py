"""The scenarios and designs that a referee has saved, beside the built-in scenarios."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from ballonet import games
from ballonet.errors import Malformed, Refused, require
from ballonet.journal import Journal, JournalError
from ballonet.reading import echo, fold, parse
from ballonet.rules.game import Appraisal, Workshop
from ballonet.rules.scenario import Heading
from ballonet.session.errors import Conflict
from ballonet.session.match import opening
from ballonet.session.scenario import Scenario, read_scenario
from ballonet.session.store import Store

MOST_SAVED = 200
#: A saved scenario's name is its title after this, so it never hides a built-in one.
SAVED = "saved:"


@cache
def _read(path: Path) -> Scenario:
    try:
        return read_scenario(path.read_bytes(), path.stem)
    except OSError as error:
        raise Malformed(f"{path.stem}: it cannot be read: {error.strerror}.") from None


def built_in() -> dict[str, Scenario]:
    """The scenarios that come with the rule sets."""
    return {name: _read(path) for name, path in games.playable_scenario_files().items()}


def _require_room(journal: Journal, prefix: str, key: str) -> None:
    keys = journal.note_keys(prefix)
    room = key in keys or len(keys) < MOST_SAVED
    require(room, f"The library holds {MOST_SAVED}. Delete one first.")


def _key(title: str) -> str:
    return f"scenario {fold(title)}"


def saved_headings(journal: Journal) -> list[Heading]:
    return [parse(Heading, data, "saved scenario") for data in journal.headings()]


def headings(journal: Journal) -> dict[str, Heading]:
    """Every scenario, by name. No saved one's steps are read."""
    return {SAVED + heading.title: heading for heading in saved_headings(journal)} | built_in()


def _loaded(text: str, name: str) -> Any:
    try:
        # Calling back into Python for each table lets other threads run, Stop's among them.
        return json.loads(text, object_hook=lambda table: table)
    except (ValueError, RecursionError):
        raise JournalError(f"The saved scenario {echo(name)} is damaged. Delete it.") from None


def scenario(store: Store, name: str) -> Scenario:
    files = games.scenario_files()
    if name in files:
        return _read(files[name])
    title = name.removeprefix(SAVED)
    with store.disk() as journal:
        text = journal.note_text(_key(title))
    if text is None:
        raise Refused(f"There is no scenario {echo(name)}.")
    return parse(Scenario, _loaded(text, title), name)


def save_scenario(store: Store, new: Scenario, place: str, *, replace: bool) -> None:
    """The lock is held only to read and write text, since 2 MB take long to check."""
    opening(new, place)
    key, text = _key(new.title), new.json_text()
    with store.disk() as journal:
        old = journal.note_text(key)
    if not replace and old and old != text:
        require(
            _loaded(old, new.title) == _loaded(text, new.title),
            f"Another scenario is saved as {echo(new.title)}. "
            "Change the title, or delete that one.",
        )
    with store.disk() as journal:
        if not replace and journal.note_text(key) not in (old, text):
            raise Conflict(f"Another scenario has just been saved as {echo(new.title)}.")
        _require_room(journal, "scenario ", key)
        journal.keep_text(key, text)


def delete_scenario(journal: Journal, name: str) -> None:
    require(name.startswith(SAVED), "Only a saved scenario can be deleted.")
    journal.keep(_key(name.removeprefix(SAVED)), None)


def workshop(rules: str) -> Workshop:
    if found := games.load(rules).workshop:
        return found
    raise Refused("These rules have no designer.")


def appraise(rules: str, design: object) -> Appraisal:
    shop = workshop(rules)
    return shop.appraise(parse(shop.design, design, "Design"))


def designs(journal: Journal, rules: str) -> list[dict[str, Any]]:
    return journal.notes(f"design {rules} ")


def save_design(journal: Journal, rules: str, design: object) -> None:
    data = parse(workshop(rules).design, design, "Design").model_dump(mode="json")
    key = f"design {rules} {fold(data['name'])}"
    _require_room(journal, f"design {rules} ", key)
    journal.keep(key, data)


def delete_design(journal: Journal, rules: str, name: str) -> None:
    journal.keep(f"design {rules} {fold(name)}", None)
