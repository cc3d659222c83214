"""The rule sets: the built-in ones, and those in the entry point group `ballonet.games`.

Each is a module with a `GAME`, and a `scenarios` folder beside it. None is imported until it is
used, and one that is broken is left out of everything but `NAMES` and `problems`.
"""

from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path

from ballonet.errors import Malformed, Refused, Rejected
from ballonet.games import _checking, _finding
from ballonet.reading import echo, keyword, suggest
from ballonet.rules.game import AnyGame

__all__ = ["NAMES", "available", "load", "problems"]

#: The built-in ones are listed, so that a checkout does not depend on its installed metadata.
NAMES = [
    "steampunk",
    "courier",
    "pallone",
    "carwars",
    "freeplay",
]
#: The test suite checks these, so start-up need not.
_BUILT_IN = frozenset(NAMES)

#: The module of each rule set that an entry point supplies.
_modules: dict[str, str] = {}
#: Sentences about entry points that could not be used at all.
_turned_away: dict[str, str] = {}
#: A failed import is not tried again, since that would run the module's code at every request.
_failures: dict[str, str] = {}
_checked: dict[str, AnyGame] = {}


def discover() -> None:
    """Bring `NAMES` into line with the entry points now on `sys.path`."""
    NAMES[:] = [name for name in NAMES if name not in _modules]
    for found in (_modules, _turned_away, _failures, _checked):
        found.clear()
    _scenario_fault.cache_clear()
    declared, unreadable = _finding.declared()
    _turned_away.update(unreadable)
    for name, module in declared:
        if name not in NAMES:
            NAMES.append(name)
            _modules[name] = module
        elif module != _module_of(name):
            sentence = f"The rule set {echo(name)} in {module} is left out: its name is in use."
            _add(_turned_away, name, sentence)


def _add(sentences: dict[str, str], name: str, sentence: str) -> None:
    sentences[name] = f"{sentences.get(name, '')} {sentence}".lstrip()


def _module_of(name: str) -> str:
    return _modules.get(name, f"{__name__}.{name}")


def _cause(error: BaseException) -> str:
    cause = str(error) if isinstance(error, Rejected) else f"{type(error).__name__}: {error}"
    return " ".join(cause.split()).rstrip(".")


def is_built_in(name: str) -> bool:
    return name in _BUILT_IN


def load(name: str) -> AnyGame:
    """A rule set. It is imported on first use, so that start-up pays for one game only.

    Raises `Malformed` if there is none of that name, and `Refused` if it is broken.
    """
    known = keyword(name)
    if known not in NAMES:
        raise Malformed(f"rules: there is no rule set {echo(name)}. {suggest(name, NAMES)}")
    if known in _failures:
        raise Refused(_failures[known])
    try:
        game: AnyGame = import_module(_module_of(known)).GAME
        if not (is_built_in(known) or (known in _checked and _checked[known] is game)):
            _checking.check_game(game)
            _checked[known] = game
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        # Not only `Exception`: a module may call `sys.exit`.
        sentence = f"The rule set {echo(known)} is broken: {_cause(error)}."
        if known in _modules:
            _failures[known] = sentence
        raise Refused(sentence) from error
    return game


def available() -> dict[str, AnyGame]:
    """The rule sets that work, by name. This imports them all."""
    found = {}
    for name in NAMES:
        with suppress(Refused):
            found[name] = load(name)
    return found


@cache
def _scenario_fault(name: str, path: Path) -> str | None:
    """Why one of a rule set's scenarios cannot be played, if it cannot."""
    if is_built_in(name):
        return None
    try:
        load(name)
        _checking.check_scenario(path, load)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        return _cause(error)
    return None


def scenarios_of(name: str) -> list[Path]:
    """The files in a rule set's `scenarios` folder, unchecked."""
    try:
        folder = _finding.folder_of(_module_of(name))
        return sorted(folder.glob("scenarios/*.toml")) if folder else []
    except (OSError, ValueError):
        return []


def _claims() -> dict[str, tuple[str, Path]]:
    """The rule set and the file that hold each scenario's name: the first that works."""
    claims: dict[str, tuple[str, Path]] = {}
    for name in NAMES:
        for path in scenarios_of(name):
            holder = claims.get(keyword(path.stem))
            if holder is None or _scenario_fault(*holder):
                claims[keyword(path.stem)] = name, path
    return claims


def scenario_files() -> dict[str, Path]:
    """The rule sets' scenarios, by name, unchecked. Only a clash of names imports a game."""
    return {path.stem: path for _, path in _claims().values()}


def playable_scenario_files() -> dict[str, Path]:
    """Those of `scenario_files` that work. This imports every rule set from outside."""
    claims = _claims().values()
    return {path.stem: path for name, path in claims if not _scenario_fault(name, path)}


def problems() -> dict[str, str]:
    """What is wrong with each rule set that has a fault, by its name. This imports them all."""
    found = dict(_turned_away)
    claims = _claims()
    for name in NAMES:
        try:
            load(name)
        except Refused as refusal:
            _add(found, name, str(refusal))
            continue
        for path in scenarios_of(name):
            fault = _scenario_fault(name, path)
            holder, held = claims.get(keyword(path.stem), (name, path))
            if fault is None and held != path:
                fault = f"{echo(holder)} has a scenario of that name"
            if fault:
                whose = f"The scenario {echo(path.stem)} of the rule set {echo(name)}"
                _add(found, name, f"{whose} is left out: {fault}.")
    return found


discover()
