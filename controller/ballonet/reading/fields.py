"""What a model's fields are called and what they take: for forms, mistakes and the log alike."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel

Kind = Literal["choice", "flag", "number", "text", "prose", "object", "list", "tuple", "map", "any"]
_Schema = Mapping[str, Any]

_SHORT_TEXT = 200
#: A whole number with this few values is a row of buttons.
_FEW = 7


class OnlyIf(NamedTuple):
    field: str
    values: tuple[Any, ...]
    #: That field's default, which stands for it when it is blank.
    default: Any


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    kind: Kind
    default: Any = None
    #: It may be left blank.
    optional: bool = False
    #: It has no default.
    required: bool = False
    help: str = ""
    #: "Ruling" or "Stand-in".
    basis: str = ""
    unit: str = ""
    choices: tuple[Any, ...] = ()
    #: An object's fields, a tuple's items, or the one kind of item in a list or a map.
    parts: tuple["Field", ...] = ()
    #: It takes numbers and nothing else, whether they are typed or chosen.
    numeric: bool = False
    whole: bool = False
    #: By their names in JSON Schema, such as `minimum` and `maxLength`.
    limits: tuple[tuple[str, float], ...] = ()
    #: It is bookkeeping, or follows from other fields, so forms leave it out.
    hidden: bool = False
    only_if: OnlyIf | None = None
    #: It is a height above the table, and no other length.
    is_height: bool = False
    #: Few need it, so a form may fold it away.
    is_extra: bool = False
    #: What one row of a list or a map is called.
    row: str = ""
    #: The house rule whose rows give this name, or the names of this map's rows.
    named_in: str = ""

    @cached_property
    def limit(self) -> dict[str, float]:
        return dict(self.limits)

    @property
    def signed(self) -> bool:
        return self.limit.get("minimum", self.limit.get("exclusiveMinimum", -1)) < 0

    @property
    def shown_parts(self) -> list["Field"]:
        return [part for part in self.parts if not part.hidden]

    def part(self, key: str | int) -> "Field | None":
        """The field of the value under this key or index."""
        if self.kind in ("list", "map"):
            return self.parts[0]
        if self.kind == "tuple":
            return self.parts[key] if isinstance(key, int) and key < len(self.parts) else None
        return next((part for part in self.parts if part.name == key), None)


def choice_label(choice: object) -> str:
    if isinstance(choice, bool):
        return "yes" if choice else "no"
    return "not set" if choice is None else str(choice).replace("_", " ")


_LIMITS = (
    *("minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum", "multipleOf"),
    *("minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"),
)


def _label(name: str, titles: list[str], unit: str) -> str:
    """Pydantic makes a title of every name. Only one that a person wrote is better than ours."""
    plain = name.replace("_", " ").strip()
    label = next((title for title in titles if title != plain.title()), plain.capitalize())
    # The unit is shown beside it. A last word "in" is more likely to be English, as in "Reel in".
    return label if unit in ("", "in") else label.removesuffix(f" {unit}")


def _field(name: str, schema: _Schema | bool, known: Mapping[str, _Schema]) -> Field:
    if isinstance(schema, bool):
        schema = {}
    options = schema.get("anyOf", [{}])
    types = [option for option in options if option.get("type") != "null"]
    own = {**types[0], **schema}
    reference = own.get("$ref", "").rpartition("/")[2]
    whole = {**known.get(reference, {}), **own}
    # Without its own definition, so that a model which holds itself comes to an end.
    kind, choices, parts = _shape(whole, {k: v for k, v in known.items() if k != reference})
    titles = [part["title"] for part in (schema, types[0]) if "title" in part]
    return Field(
        name=name,
        label=_label(name, titles, whole.get("unit", "")),
        kind=kind,
        default=whole.get("default"),
        optional=len(types) < len(options),
        help=whole.get("description", ""),
        basis=whole.get("basis", ""),
        unit=whole.get("unit", ""),
        choices=choices,
        parts=parts,
        numeric=len(types) == 1 and whole.get("type") in ("integer", "number"),
        whole=whole.get("type") == "integer",
        limits=tuple((limit, whole[limit]) for limit in _LIMITS if limit in whole),
        hidden=bool(whole.get("hidden") or whole.get("derived")),
        is_height=bool(whole.get("height")),
        is_extra=bool(whole.get("extra")),
        row=whole.get("row", ""),
        named_in=whole.get("named_in", ""),
    )


def _shape(
    schema: _Schema, known: Mapping[str, _Schema]
) -> tuple[Kind, tuple[Any, ...], tuple[Field, ...]]:
    type_ = schema.get("type")
    if "enum" in schema or "const" in schema:
        return "choice", tuple(schema.get("enum") or [schema["const"]]), ()
    if type_ == "integer" and schema.get("maximum", 1e9) - schema.get("minimum", -1e9) < _FEW:
        return "choice", tuple(range(schema["minimum"], schema["maximum"] + 1)), ()
    if "properties" in schema:
        return "object", (), _properties(schema, known)
    if type_ == "object":
        value = _field("value", schema.get("additionalProperties", {}), known)
        return "map", (), (replace(value, label=schema.get("part_labels", [value.label])[0]),)
    if type_ == "array" and schema.get("minItems", 0) == schema.get("maxItems"):
        return "tuple", (), _items(schema, known)
    if type_ == "array":
        return "list", (), (_field("", schema.get("items", {}), known),)
    if type_ == "string":
        return "prose" if schema.get("maxLength", 0) > _SHORT_TEXT else "text", (), ()
    if type_ in ("integer", "number"):
        return "number", (), ()
    return "flag" if type_ == "boolean" else "any", (), ()


def _items(schema: _Schema, known: Mapping[str, _Schema]) -> tuple[Field, ...]:
    items = schema.get("prefixItems") or [schema.get("items", {})] * schema["maxItems"]
    parts = [_field(str(number), item, known) for number, item in enumerate(items, 1)]
    for index, label in enumerate(schema.get("part_labels", ())):
        parts[index] = replace(parts[index], label=label)
    return tuple(parts)


def _properties(schema: _Schema, known: Mapping[str, _Schema]) -> tuple[Field, ...]:
    properties, parts = schema["properties"], []
    for name, part in properties.items():
        only_if = None
        for holder in (*part.get("anyOf", ()), part):
            if mark := holder.get("only_if"):
                default = properties[mark["field"]].get("default")
                only_if = OnlyIf(mark["field"], tuple(mark["values"]), default)
        required = name in schema.get("required", ())
        parts.append(replace(_field(name, part, known), required=required, only_if=only_if))
    return tuple(parts)


@cache
def describe(model: type[BaseModel]) -> Field:
    """A model as one field, whose parts are its own. It takes milliseconds, the first time."""
    schema = model.model_json_schema()
    return replace(_field("", schema, schema.get("$defs", {})), label="")
