"""The API's description, made from the routes and from each game's own commands."""

import re
from functools import cache
from importlib.metadata import version
from typing import Any

from pydantic.json_schema import models_json_schema

from ballonet import games
from ballonet.rules.engine import command_names
from ballonet_web.api.play import COMMANDS_PATH, Options
from ballonet_web.api.routes import ROUTES, Route, get

_REFERENCE = "#/components/schemas/{model}"
_PARAMETER = re.compile(r"<(?:(int)[^:]*:)?(\w+)>")
_ERROR = {
    "description": "Nothing was changed. `error` says why.",
    "content": {
        "application/json": {
            "schema": {"type": "object", "properties": {"error": {"type": "string"}}}
        }
    },
}


def _operation(route: Route, schema: object) -> dict[str, Any]:
    operation: dict[str, Any] = {
        "summary": route.summary,
        "security": {"anyone": [], "seat": [{"key": []}, {"seat": []}], "referee": [{"key": []}]}[
            route.who
        ],
        "parameters": [
            {
                "name": name,
                "in": "path",
                "required": True,
                "schema": {"type": "integer" if number else "string"},
            }
            for number, name in _PARAMETER.findall(route.path)
        ],
        "responses": {"200": {"description": "Done."}, "default": _ERROR},
    }
    if route.takes:
        kind = route.takes if isinstance(route.takes, str) else "application/json"
        operation["requestBody"] = {"content": {kind: {"schema": schema}}}
    return operation


@cache
def _description() -> dict[str, Any]:
    rule_sets = [games.load(name) for name in games.NAMES]
    verbs = [verb.model for game in rule_sets for verb in game.verbs]
    setups = [game.setup for game in rule_sets]
    bodies = [route.takes for route in ROUTES if isinstance(route.takes, type)]
    models = dict.fromkeys([*bodies, *setups])
    references, schemas = models_json_schema(
        [(model, "validation") for model in models], ref_template=_REFERENCE
    )
    fields: dict[str, list[Any]] = {}
    for model in verbs:
        for name, schema in model.model_json_schema()["properties"].items():
            plain = {key: value for key, value in schema.items() if key not in ("title", "default")}
            if plain not in fields.setdefault(name, []):
                fields[name].append(plain)
    names = sorted({name for game in rule_sets for name in command_names(game)})
    step = {
        "type": "object",
        "required": ["do"],
        "description": "The fields that `do` takes depend on the rule set: see its page of docs.",
        "properties": {
            **{name: {"anyOf": options} for name, options in fields.items()},
            **Options.model_json_schema()["properties"],
            "do": {"type": "string", "enum": names},
            "craft": {"type": "string"},
            "set": {"type": "object", "description": "For adjust and set_house."},
            "dice": {"type": "object", "description": "Lists of faces, by roll name."},
        },
    }
    paths: dict[str, dict[str, Any]] = {}
    for route in ROUTES:
        body: object = step if route.path == COMMANDS_PATH else {"type": "string"}
        if isinstance(route.takes, type):
            body = references[route.takes, "validation"]
        path = _PARAMETER.sub(r"{\2}", route.path)
        paths.setdefault(path, {})[route.method.lower()] = _operation(route, body)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Ballonet", "version": version("ballonet")},
        "paths": paths,
        "components": {
            "schemas": schemas["$defs"],
            "securitySchemes": {
                "key": {"type": "http", "scheme": "bearer"},
                "seat": {"type": "apiKey", "in": "cookie", "name": "seat"},
            },
        },
    }


@get("/api/openapi.json")
def description() -> dict[str, Any]:
    """This description."""
    return _description()
