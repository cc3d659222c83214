"""Forms, made from the same models that check them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from pydantic import BaseModel

Kind = Literal["choice", "flag", "number", "text", "prose", "object", "list", "tuple", "map"]
_SIMPLE: dict[str, Kind] = {"boolean": "flag", "integer": "number", "number": "number"}
_SHORT_TEXT = 200
#: A whole number with this few values is a row of buttons.
_FEW = 7


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    kind: Kind
    default: Any = None
    #: It may be left blank.
    optional: bool = False
    help: str = ""
    #: "Ruling" or "Stand-in".
    basis: str = ""
    unit: str = ""
    choices: tuple[Any, ...] = ()
    #: An object's fields, a tuple's items, or the one kind of item in a list or a map.
    parts: tuple["Field", ...] = ()
    signed: bool = True


def _field(name: str, schema: Mapping[str, Any], known: Mapping[str, Any]) -> Field:
    options = schema.get("anyOf", [{}])
    first = next(option for option in options if option.get("type") != "null")
    whole = {**first, **schema}
    whole = {**known.get(whole.get("$ref", "").rpartition("/")[2], {}), **whole}
    kind, choices, parts = _shape(whole, known)
    plain = name.replace("_", " ")
    title = schema.get("title", plain)
    return Field(
        name=name,
        label=plain.capitalize() if title.lower() == plain else title,
        kind=kind,
        default=whole.get("default"),
        optional=len(options) > 1,
        help=whole.get("description", ""),
        basis=whole.get("basis", ""),
        unit=whole.get("unit", ""),
        choices=choices,
        parts=parts,
        signed=whole.get("minimum", whole.get("exclusiveMinimum", -1)) < 0,
    )


def _shape(
    schema: Mapping[str, Any], known: Mapping[str, Any]
) -> tuple[Kind, tuple[Any, ...], tuple[Field, ...]]:
    type_ = schema.get("type", "")
    if "enum" in schema or "const" in schema:
        return "choice", tuple(schema.get("enum") or [schema["const"]]), ()
    if type_ == "integer" and schema.get("maximum", 1e9) - schema.get("minimum", -1e9) < _FEW:
        return "choice", tuple(range(schema["minimum"], schema["maximum"] + 1)), ()
    if "properties" in schema:
        return "object", (), _properties(schema, known)
    if type_ == "object":
        return "map", (), (_field("value", schema["additionalProperties"], known),)
    if type_ == "array" and schema.get("minItems", 0) == schema.get("maxItems"):
        items = schema.get("prefixItems") or [schema["items"]] * schema["minItems"]
        return "tuple", (), tuple(_field(str(n), item, known) for n, item in enumerate(items, 1))
    if type_ == "array":
        return "list", (), (_field("", schema["items"], known),)
    long = schema.get("maxLength", 0) > _SHORT_TEXT
    return _SIMPLE.get(type_, "prose" if long else "text"), (), ()


def _properties(schema: Mapping[str, Any], known: Mapping[str, Any]) -> tuple[Field, ...]:
    return tuple(
        _field(name, part, known)
        for name, part in schema["properties"].items()
        if not (part.get("hidden") or part.get("derived"))
    )


@cache
def _all_fields(model: type[BaseModel]) -> dict[str, Field]:
    schema = model.model_json_schema()
    return {field.name: field for field in _properties(schema, schema.get("$defs", {}))}


def fields_of(model: type[BaseModel], names: Iterable[str] | None = None) -> list[Field]:
    """A model's fields, or the named ones in that order. `parts/form.html` draws them."""
    fields = _all_fields(model)
    return [fields[name] for name in (fields if names is None else names)]
