"""The check that an author runs on his own game. docs/checking-a-game.md describes it."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from ballonet import games
from ballonet.conformance._checks import NAMES, SCENARIOS
from ballonet.conformance._report import Failure, Report
from ballonet.conformance._search import Search
from ballonet.errors import Malformed, Rejected
from ballonet.reading import echo, keyword
from ballonet.session.match import opening
from ballonet.session.scenario import Scenario, open_scenario

__all__ = ["Failure", "Report", "check_game"]

ROUNDS, COMMANDS, SEED = 3, 40, 1


def _scenarios(game: str, more: Iterable[str | Path], search: Search) -> dict[str, Scenario]:
    found = {}
    for path in games.scenarios_of(game):
        try:
            found[path.stem] = open_scenario(str(path))
        except Rejected as error:
            search.fail(SCENARIOS, path.stem, str(error))
    for name in map(str, more):
        found[name] = open_scenario(name)
        if found[name].rules != game:
            raise Malformed(f"{name}: its rules are {echo(found[name].rules)}, not {echo(game)}.")
    return {name: scenario for name, scenario in found.items() if scenario.rules == game}


def _varied(title: str, scenario: Scenario, number: int) -> tuple[str, Scenario]:
    """Rules and odds often take another path when the table is bare, and a referee may clear it."""
    if number % 3 == 1 and scenario.ground:
        bare = scenario.model_copy(update={"ground": [], "goal": []})
        # A game may have craft that cannot be set up without some feature.
        with suppress(Exception):
            opening(bare, seed="any")
            return f"{title} with no ground or goals", bare
    return title, scenario


def check_game(
    name: str,
    *,
    scenarios: Iterable[str | Path] = (),
    rounds: int = ROUNDS,
    commands: int = COMMANDS,
    seed: int = SEED,
    happened: Mapping[str, Callable[[Any, Any], bool]] | None = None,
) -> Report:
    """Play each of an installed game's scenarios at random, `rounds` times, and check the play.

    `scenarios` are more files to play. `happened` gives, for a label of `risks`, a function of the
    craft before and after a turn that says whether it came about.

    Raises `Malformed` if there is no game of that name, and `Refused` if it cannot be imported.
    """
    games.load(name)
    game, search = keyword(name), Search(happened or {})
    if problem := games.problems().get(game):
        search.fail(SCENARIOS, "", problem)
    found = _scenarios(game, scenarios, search)
    if not any(scenario.craft for scenario in found.values()):
        advice = f'Put one, with rules = "{game}", in a `scenarios` folder beside its module.'
        search.fail(SCENARIOS, "", f"It has no scenario with a craft in it. {advice}")
    for title, scenario in found.items():
        search.play_its_own_steps(title, scenario)
        for number in range(rounds):
            search.play(*_varied(title, scenario, number), f"{seed} {number}", commands)
    failures = tuple(search.failures[check] for check in NAMES if check in search.failures)
    return Report(game, failures, search.tried)
