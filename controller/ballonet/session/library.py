"""The scenarios and designs that a referee has saved, beside the built-in scenarios."""

from functools import cache
from pathlib import Path
from typing import Any

from ballonet import games
from ballonet.errors import Malformed, Refused, require
from ballonet.journal import Journal
from ballonet.reading import echo, fold, parse
from ballonet.rules.game import Appraisal, Workshop
from ballonet.session.match import opening
from ballonet.session.scenario import Scenario, read_scenario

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


def _put(journal: Journal, kind: str, name: str, value: object) -> None:
    key = f"{kind} {fold(name)}"
    room = value is None or journal.note(key) or len(journal.notes(f"{kind} ")) < MOST_SAVED
    require(room, f"The library holds {MOST_SAVED}. Delete one first.")
    journal.keep(key, value)


def scenarios(journal: Journal) -> dict[str, Scenario]:
    saved = (parse(Scenario, data, "saved scenario") for data in journal.notes("scenario "))
    return {SAVED + scenario.title: scenario for scenario in saved} | built_in()


def scenario(journal: Journal, name: str) -> Scenario:
    files = games.scenario_files()
    if name in files:
        return _read(files[name])
    if data := journal.note(f"scenario {fold(name.removeprefix(SAVED))}"):
        return parse(Scenario, data, name)
    raise Refused(f"There is no scenario {echo(name)}.")


def save_scenario(journal: Journal, new: Scenario, place: str, *, replace: bool) -> None:
    opening(new, place)
    data = new.model_dump(mode="json")
    require(
        replace or journal.note(f"scenario {fold(new.title)}") in (None, data),
        f"Another scenario is saved as {echo(new.title)}. Change the title, or delete that one.",
    )
    _put(journal, "scenario", new.title, data)


def delete_scenario(journal: Journal, name: str) -> None:
    require(name.startswith(SAVED), "Only a saved scenario can be deleted.")
    _put(journal, "scenario", name.removeprefix(SAVED), None)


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
    _put(journal, f"design {rules}", data["name"], data)


def delete_design(journal: Journal, rules: str, name: str) -> None:
    _put(journal, f"design {rules}", name, None)
