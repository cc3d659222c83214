"""What the referee has changed in a record: as an event's data, and in words."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import zip_longest
from typing import Any

from pydantic import BaseModel

from ballonet.reading.fields import Field, choice_label, describe
from ballonet.reading.numerals import with_unit
from ballonet.rules.events import as_json
from ballonet.rules.geometry import height, inches, rise
from ballonet.rules.kinds import WORD, Value, object_of
from ballonet.rules.text import Text, phrase


def _joined(pieces: Iterable[str]) -> Text:
    joined: list[str] = []
    for piece in pieces:
        joined += [", ", piece]
    return Text(*joined[1:])


def word_value(value: object, unit: str = "") -> Text:
    """Any stored value, as a player would say it."""
    if isinstance(value, bool):
        return Text("yes" if value else "no")
    if isinstance(value, int | float):
        return inches(value) if unit == "in" else Text(with_unit(value, unit))
    if isinstance(value, dict) and value:
        return _joined(phrase("{} {}", key, _bracketed(item, unit)) for key, item in value.items())
    if isinstance(value, list | tuple) and value:
        return _joined(_bracketed(item, unit) for item in value)
    return Text(str(value) if value else "none")


def _bracketed(value: object, unit: str) -> Text:
    words = word_value(value, unit)
    return phrase("({})", words) if isinstance(value, dict | list | tuple) and value else words


def word_field(field: Field, value: object) -> Text:
    """The value of a field, with its unit or its choice's name."""
    if field.kind == "choice" and not isinstance(value, int | float):
        return Text(choice_label(value))
    if field.is_height and isinstance(value, int | float):
        # A house rule gives a figure, even where a level has the same one.
        return rise(value)
    if field.kind == "map" and field.parts[0].is_height and isinstance(value, dict) and value:
        return _joined(phrase("{} {}", name, rise(each)) for name, each in value.items())
    return word_value(value, field.parts[0].unit if field.parts else field.unit)


def _details(field: Field, old: Any, new: Any, within: list[str]) -> Iterator[dict[str, Any]]:
    """Only the entries that differ, so that one figure of a chart is not told as all of them."""
    if old == new:
        return
    if field.kind == "map" and isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from _details(field.parts[0], old.get(key), new.get(key), [*within, key])
    elif field.kind == "object" and new and not old:
        defaults = {part.name: part.default for part in field.parts}
        told = list(_details(field, defaults, new, within))
        yield from told or [{"within": within, "value": "added", "unit": ""}]
    elif field.kind == "list" and field.row and new:
        for number, rows in enumerate(zip_longest(old or (), new), 1):
            yield from _details(field.parts[0], *rows, [*within, f"{field.row} {number}"])
    elif field.kind in ("tuple", "object") and old and new:
        for index, part in enumerate(field.parts):
            key = index if field.kind == "tuple" else part.name
            yield from _details(part, old[key], new[key], [*within, part.label])
    else:
        named = field.kind == "choice" and isinstance(new, str)
        unit = field.parts[0].unit if field.kind == "list" else field.unit
        detail = {"within": within, "value": choice_label(new) if named else new, "unit": unit}
        is_height = field.is_height and new is not None
        yield detail | {"is_height": True} if is_height else detail


def changes_between(before: BaseModel, after: BaseModel) -> list[dict[str, Any]]:
    """The `changes` of an event, for a record that the referee has edited."""
    old, new = before.model_dump(mode="json"), after.model_dump(mode="json")
    changes = []
    for name, value in new.items():
        if value != old[name]:
            # A computed field is stored, and is not described.
            field = describe(type(after)).part(name) or Field(name, name.replace("_", " "), "any")
            changes.append(
                {
                    "field": name,
                    "value": value,
                    "is_length": field.unit == "in",
                    "label": field.label,
                    "details": list(_details(field, old[name], value, [])),
                }
            )
    return changes


def _with_details(change: dict[str, Any]) -> dict[str, Any]:
    """A change that was stored without a label has only its field's name to go by."""
    if "details" in change:
        return change
    value = change["value"]
    if isinstance(value, str):
        value = value.replace("_", " ")
    detail = {"within": [], "value": value, "unit": "in" if change["is_length"] else ""}
    return {"label": change["field"].replace("_", " "), "details": [detail]}


def word_changes(
    changes: Iterable[Mapping[str, Any]], word_height: Callable[[float], Text] = height
) -> str:
    told = []
    for change in map(_with_details, as_json(changes)):
        label = change["label"]
        # "Envelope DP" loses its capital in mid-sentence, and "DP left" keeps it.
        if not label[:2].isupper():
            label = label[:1].lower() + label[1:]
        for detail in change["details"]:
            within = f" ({', '.join(detail['within'])})" if detail["within"] else ""
            if detail.get("is_height"):
                value = word_height(detail["value"])
            else:
                value = _bracketed(detail["value"], detail["unit"])
            told.append(phrase("{}{} {}", label, within, value))
    return _joined(told) or "no change"


_DETAIL = object_of(within={"type": "array", "items": WORD.schema}, value={}, unit=WORD.schema)
_DETAIL["properties"] |= {"is_height": {"type": "boolean"}}
_CHANGE = object_of(field=WORD.schema, value={}, is_length={"type": "boolean"})
# Not required, since stored events may lack them.
_CHANGE["properties"] |= {"label": WORD.schema, "details": {"type": "array", "items": _DETAIL}}
CHANGES = Value({"type": "array", "items": _CHANGE}, word_changes)
#: These may define the levels, so they name none.
HOUSE_CHANGES = Value(CHANGES.schema, lambda changes: word_changes(changes, rise))
