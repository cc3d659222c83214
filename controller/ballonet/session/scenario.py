"""The scenario file. docs/scenarios.md describes it."""

from pathlib import Path
from typing import Any

import tomli_w

from ballonet import games
from ballonet.errors import Malformed
from ballonet.reading import (
    MAX_FILE_BYTES,
    keyword,
    parse,
    read_toml,
    suggest,
)
from ballonet.rules.game import AnyGame
from ballonet.rules.scenario import ScenarioFile


class Scenario(ScenarioFile):
    @property
    def game(self) -> AnyGame:
        return games.load(self.rules)

    def text(self) -> str:
        """The file that reads back as this scenario."""
        return tomli_w.dumps(_without_blanks(self.model_dump(mode="json", exclude_defaults=True)))


def _without_blanks(data: Any) -> Any:
    """TOML has no null. A field left out is blank, and in `set` the word "none" clears one."""
    if isinstance(data, list):
        return [_without_blanks(item) for item in data]
    if not isinstance(data, dict):
        return data
    if isinstance(data.get("set"), dict):
        data = data | {"set": {k: "none" if v is None else v for k, v in data["set"].items()}}
    return {key: _without_blanks(value) for key, value in data.items() if value is not None}


def read_scenario(data: bytes, place: str) -> Scenario:
    return parse(Scenario, read_toml(data, place), place)


def open_scenario(name: str) -> Scenario:
    """A file, or one of the rule sets' own scenarios."""
    built_in = games.scenario_files()
    path = Path(name)
    if not path.exists():
        by_keyword = {keyword(stem): file for stem, file in built_in.items()}
        path = by_keyword.get(keyword(name), path)
    try:
        with path.open("rb") as file:
            return read_scenario(file.read(MAX_FILE_BYTES + 1), name)
    except FileNotFoundError:
        hint = suggest(name, built_in)
        raise Malformed(f"{name}: there is no such file or built-in scenario. {hint}") from None
    except OSError as error:
        raise Malformed(f"{name}: it cannot be read: {error.strerror}.") from None
