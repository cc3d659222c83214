"""What a program outside can see of a release. `python -m tests.support.surface` prints it."""

import inspect
import json
import tempfile
from contextlib import closing
from importlib import import_module
from pathlib import Path

import click

_RULES = "dice engine errors flight game geometry odds offers pose reading state step table verbs"
_WHOLE_MODULES = [f"ballonet.rules.{name}" for name in _RULES.split()]
_NAMES = {
    "ballonet.games": ["load"],
    "ballonet.rig": ["Rig"],
    "ballonet.journal": ["Entry", "Journal", "JournalError", "NewerJournal", "PastGame"],
    "ballonet_web": ["create_app"],
    "ballonet.session.scenario": ["open_scenario"],
    "ballonet.session.seats": ["REFEREE"],
}
_SESSION = ["__init__", "start", "close", "new_game", "command", "stop", "resume"]


def parameters(function):
    """Each as its name, then * if it is keyword-only, then = if it has a default."""
    found = []
    for parameter in inspect.signature(function).parameters.values():
        keyword_only = "*" if parameter.kind is parameter.KEYWORD_ONLY else ""
        has_default = parameter.default is not parameter.empty
        optional = "=" if has_default or parameter.kind.name.startswith("VAR_") else ""
        found.append(parameter.name + keyword_only + optional)
    return found


def _described(path, value):
    yield path, parameters(value) if inspect.isfunction(value) else None
    if inspect.isclass(value) and value.__module__.startswith("ballonet"):
        for name, member in vars(value).items():
            if name == "__init__" or not name.startswith(("_", "model_")):
                member = getattr(value, name) if isinstance(member, staticmethod) else member
                yield f"{path}.{name}", parameters(member) if inspect.isfunction(member) else None


def names():
    found = {}
    for module_name in _WHOLE_MODULES:
        module = import_module(module_name)
        source = inspect.getsource(module)
        for name, value in vars(module).items():
            defined = any(f"\n{start}" in source for start in _definitions(name))
            if defined and not name.startswith("_"):
                found.update(_described(f"{module_name}:{name}", value))
    for module_name, listed in _NAMES.items():
        for name in listed:
            value = getattr(import_module(module_name), name)
            found.update(_described(f"{module_name}:{name}", value))
    session = import_module("ballonet.session.session").Session
    for name in _SESSION:
        found[f"ballonet.session.session:Session.{name}"] = parameters(getattr(session, name))
    return found


def _definitions(name):
    return f"def {name}(", f"class {name}(", f"class {name}:", f"{name} =", f"{name}:", f"{name},"


def flags():
    from ballonet.cli import main

    context = click.Context(main)
    return [
        f"{name} {option}"
        for name in main.list_commands(context)
        for parameter in main.get_command(context, name).params
        for option in parameter.opts
    ]


def _keys(data, path):
    if isinstance(data, list) and data:
        yield from _keys(data[0], path)
    elif isinstance(data, dict):
        for key, value in data.items():
            yield f"{path}.{key}"
            yield from _keys(value, f"{path}.{key}")


def routes_and_keys():
    """It builds a table in the promised way."""
    from ballonet.journal import Journal
    from ballonet.rig import Rig
    from ballonet.session.scenario import open_scenario
    from ballonet.session.session import Session
    from ballonet_web import create_app

    with tempfile.TemporaryDirectory() as folder:
        rig = Rig.open(Path(folder, "rig.toml"), missing_ok=True)
        with closing(Session(Journal(), rig, "key")) as session:
            session.new_game(open_scenario("first-ascent"))
            app = create_app(session)
            routes = [
                f"{method} {rule.rule}"
                for rule in app.url_map.iter_rules()
                for method in sorted(rule.methods & {"GET", "POST"})
            ]
            client, keys = app.test_client(), []
            for path in ("/api/state", "/api/pulse", "/api/health"):
                keys += _keys(client.get(path).json, path)
            schemas = client.get("/api/openapi.json").json["components"]["schemas"]
            for name, schema in schemas.items():
                if "__" not in name:
                    keys += [f"{name}.{key}" for key in schema.get("properties", ())]
    return routes, keys


if __name__ == "__main__":
    routes, keys = routes_and_keys()
    surface = {"names": names(), "flags": flags(), "routes": routes, "keys": keys}
    print(json.dumps(surface, indent=0))
