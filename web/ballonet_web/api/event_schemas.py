"""The part of the API's description that is about events, made from their declared kinds."""

import re
from collections.abc import Mapping
from typing import Any

from ballonet.rules.game import AnyGame


def component_name(*words: str) -> str:
    """OpenAPI allows few characters in a schema's name, and a rule set's name may have any."""
    return re.sub(r"[^\w.-]", lambda found: f"-{ord(found[0]):x}", ".".join(words), flags=re.ASCII)


def reference(name: str) -> dict[str, str]:
    return {"$ref": f"#/components/schemas/{name}"}


def _object(**properties: object) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(properties)}


def event_schemas(rule_sets: Mapping[str, AnyGame]) -> dict[str, Any]:
    """`Event.<kind>` for what all games share, and `Event.<rules>.<kind>` for each game's own."""
    kinds: dict[str, Any] = {}
    for rules, game in rule_sets.items():
        for kind in game.vocabulary.common.values():
            kinds.setdefault(component_name("Event", kind.name), kind.schema())
        for kind in game.event_kinds:
            kinds[component_name("Event", rules, kind.name)] = kind.schema()
    event = _object(
        kind={"type": "string"},
        craft={"type": ["string", "null"]},
        values={"type": "object", "description": "Lengths are inches, and bearings degrees."},
        moment={"type": ["string", "null"], "description": "A word or two for the big screen."},
        stand_in={"type": "boolean", "description": "It rests on a Stand-in figure."},
        text={"type": "string", "description": "Its sentence in the log, in inches."},
    )
    place = _object(
        revision={"type": "integer"},
        turn={"type": "integer", "description": "The turn in force after its command."},
        undone={"type": "boolean"},
    )
    return {
        "Event": event | {"anyOf": [reference(name) for name in kinds]},
        "EventPage": _object(
            events={"type": "array", "items": {"allOf": [reference("Event"), place]}},
            next={"type": "integer", "description": "The `after` of the next page."},
            more={"type": "boolean"},
        ),
        "EventReply": _object(
            log={"type": "array", "items": {"type": "string"}},
            events={"type": "array", "items": reference("Event")},
        ),
        **kinds,
    }
