"""The scenario file. docs/scenarios.md describes it."""

from pathlib import Path
from typing import Annotated, Any

import tomli_w
from pydantic import AfterValidator, Field

from ballonet import games
from ballonet.errors import Malformed, Rejected
from ballonet.reading import (
    MAX_FILE_BYTES,
    Model,
    Prose,
    Title,
    keyword,
    parse,
    read_toml,
    suggest,
)
from ballonet.rules.game import AnyGame
from ballonet.rules.state import MAX_CRAFT, Wind
from ballonet.rules.step import Step, read_keys, read_step

Ceiling = Annotated[float, Field(ge=1, le=10_000, json_schema_extra={"unit": "in"})]


class Scenario(Model):
    title: Title = "Untitled"
    rules: Annotated[str, AfterValidator(keyword)]
    briefing: Prose = ""
    seed: int | None = Field(default=None, ge=-(2**63), lt=2**63)
    house: dict[str, Any] = {}  # noqa: RUF012
    display_ceiling: Ceiling = 50
    wind: Wind | None = None
    dice: dict[str, Any] = {}  # noqa: RUF012
    craft: list[dict[str, Any]] = Field(default=[], max_length=MAX_CRAFT)
    step: list[dict[str, Any]] = []  # noqa: RUF012

    @property
    def game(self) -> AnyGame:
        return games.load(self.rules)

    def steps(self) -> list[tuple[Step, dict[str, Any]]]:
        """Each command, with what is expected of it."""
        steps = []
        for number, written in enumerate(self.step, 1):
            try:
                fields = read_keys(written, "A step")
                expect = read_keys(fields.pop("expect", {}), "expect")
                steps.append((read_step(fields), expect))
            except Rejected as error:
                raise Malformed(f"step {number}: {error}") from None
        return steps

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
    """A file, or one of the built-in scenarios."""
    built_in = games.scenario_files()
    path = Path(name)
    if not path.exists():
        path = built_in.get(keyword(name).replace("_", "-"), path)
    try:
        with path.open("rb") as file:
            return read_scenario(file.read(MAX_FILE_BYTES + 1), name)
    except FileNotFoundError:
        hint = suggest(name, built_in)
        raise Malformed(f"{name}: there is no such file or built-in scenario. {hint}") from None
    except OSError as error:
        raise Malformed(f"{name}: it cannot be read: {error.strerror}.") from None
