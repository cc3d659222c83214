"""The rule sets. Each is a folder with a `GAME` and its scenarios, and a line in `NAMES`."""

from importlib import import_module
from pathlib import Path

from ballonet.errors import Malformed
from ballonet.reading import echo, keyword, suggest
from ballonet.rules.game import AnyGame

NAMES = [
    "steampunk",
    "courier",
    "pallone",
    "carwars",
    "freeplay",
]


def load(name: str) -> AnyGame:
    """A rule set. It is imported on first use, so that start-up pays for one game only."""
    if keyword(name) not in NAMES:
        raise Malformed(f"rules: there is no rule set {echo(name)}. {suggest(name, NAMES)}")
    game: AnyGame = import_module(f"{__name__}.{keyword(name)}").GAME
    return game


def scenario_files() -> dict[str, Path]:
    """The built-in scenarios, by name."""
    folders = (Path(__file__).parent / name / "scenarios" for name in NAMES)
    return {path.stem: path for folder in folders for path in sorted(folder.glob("*.toml"))}
