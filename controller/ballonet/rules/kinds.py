"""Declaring a kind of event: its name, its typed fields and its wording."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from ballonet.rules.events import Event
from ballonet.rules.geometry import counted, direction, height, inches, rise
from ballonet.rules.prose import find_lengths
from ballonet.rules.text import Text, fill, phrase

__all__ = [
    "BEARING",
    "HEIGHT",
    "INTEGER",
    "LENGTH",
    "MODIFIER",
    "PROSE",
    "RISE",
    "WORD",
    "Kind",
    "Kinds",
    "Value",
    "count_of",
    "flag",
    "number",
    "one_of",
    "optional",
]


@dataclass(frozen=True)
class Value:
    """The type of one field of an event, and how it reads in a sentence."""

    #: JSON Schema, for the API's description.
    schema: Mapping[str, Any]
    word: Callable[[Any], str] = str
    #: In place of `word`: a template for each value, which may name the event's other fields.
    choices: Mapping[Any, str] | None = None
    #: If it is not required, it is null when it is left out, and then reads as nothing.
    required: bool = True


LENGTH = Value({"type": "number", "unit": "in"}, inches)
#: A height above the table, and a change of height. A page words them in the game's own measure.
HEIGHT = Value(LENGTH.schema, height)
RISE = Value(LENGTH.schema, rise)
BEARING = Value({"type": "number", "unit": "°"}, direction)
INTEGER = Value({"type": "integer"})
MODIFIER = Value({"type": "integer"}, "{:+d}".format)
#: A name or a keyword, which is shown as it is.
WORD = Value({"type": "string"})
#: A game's own words, in which "12 in" is a length.
PROSE = Value({"type": "string"}, find_lengths)


def object_of(**properties: Mapping[str, Any]) -> dict[str, Any]:
    """JSON Schema for a table that has all these keys."""
    return {"type": "object", "properties": properties, "required": list(properties)}


def number(unit: str) -> Value:
    """A quantity that is not a length. The template supplies the unit's word."""
    return Value({"type": "number", "unit": unit}, "{:g}".format)


def count_of(one: str, many: str | None = None) -> Value:
    """Reads as "1 hit" or "3 hits"."""
    return Value({"type": "integer"}, lambda count: counted(count, one, many))


def flag(yes: str = "", no: str = "") -> Value:
    return Value({"type": "boolean"}, choices={True: yes, False: no})


def one_of(*keywords: str, **worded: str) -> Value:
    """A keyword from a fixed set. It reads as itself, or as the template given for it."""
    choices = {keyword: keyword for keyword in keywords} | worded
    return Value({"type": "string", "enum": list(choices)}, choices=choices)


def optional(value: Value, around: str = "{}") -> Value:
    """A field that may be left out. `around` holds the words that come and go with it."""
    schema = {"anyOf": [value.schema, {"type": "null"}]}
    if value.choices is not None:
        choices = {key: around.replace("{}", words) for key, words in value.choices.items()}
        return replace(value, schema=schema, choices=choices, required=False)
    return Value(schema, lambda given: phrase(around, value.word(given)), required=False)


@dataclass(frozen=True)
class Kind:
    name: str
    #: A template that names `{craft}` and the fields, or a function that words the whole event.
    words: str | Callable[[Event], Text]
    fields: Mapping[str, Value]
    #: What it means, where the wording does not say enough.
    meaning: str = ""

    @property
    def craft_is_subject(self) -> bool:
        return not isinstance(self.words, str) or self.words.startswith("{craft}")

    def matches(self, event: Event) -> bool:
        """A name is not enough: a rule set may have its own kind by one of the ground's names."""
        return event.kind == self.name and all(
            name in event.values for name, value in self.fields.items() if value.required
        )

    def complete(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """A value for every field. A mistake here is the game's, and not a player's."""
        for name in given:
            if name not in self.fields:
                raise TypeError(f"The event {self.name} has no field {name}.")
        for name, value in self.fields.items():
            if value.required and given.get(name) is None:
                raise TypeError(f"The event {self.name} needs {name}.")
        return {name: given.get(name) for name in self.fields}

    def word(self, event: Event) -> Text:
        """The event as a sentence. Raises `LookupError` if it does not fit this kind."""
        if isinstance(self.words, str):
            return fill(self.words, partial(self._word_field, event))
        return self.words(event)

    def _word_field(self, event: Event, name: str) -> str:
        if name == "craft":
            return event.craft or ""
        declared, value = self.fields[name], event.values[name]
        if value is None:
            return ""
        if declared.choices is not None:
            return fill(declared.choices[value], partial(self._word_field, event))
        return declared.word(value)

    def schema(self) -> dict[str, Any]:
        """JSON Schema for what sets its events apart. Others may add fields to `values`."""
        properties = {name: dict(value.schema) for name, value in self.fields.items()}
        values = {"type": "object", "properties": properties, "required": list(properties)}
        return {
            "description": self.meaning or (self.words if isinstance(self.words, str) else ""),
            "properties": {"kind": {"const": self.name}, "values": values},
        }


class Kinds:
    """A register of kinds. A game's is its `event_kinds`."""

    def __init__(self) -> None:
        self._kinds: dict[str, Kind] = {}

    def __iter__(self) -> Iterator[Kind]:
        return iter(self._kinds.values())

    def add(self, kind: Kind) -> Kind:
        if kind.name in self._kinds:
            raise ValueError(f"The event {kind.name} is declared twice.")
        for name in ("craft", "moment", "stand_in"):
            if name in kind.fields:
                raise ValueError(f"{kind.name}: every event has {name}, so no field may.")
        self._kinds[kind.name] = kind
        return kind

    def declare(
        self, name: str, words: str | Callable[[Event], Text], meaning: str = "", /, **fields: Value
    ) -> Kind:
        return self.add(Kind(name, words, fields, meaning))

    def extend(self, shared: Kind, words: str, /, **fields: Value) -> Kind:
        """A shared kind in this game's words. It keeps its fields and meaning, and may add more."""
        return self.add(replace(shared, words=words, fields={**shared.fields, **fields}))
