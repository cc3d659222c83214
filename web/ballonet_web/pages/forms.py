"""Forms, made from the same models that check them. `parts/form.html` draws them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pydantic import BaseModel

from ballonet.reading.fields import Field, describe
from ballonet.reading.numerals import figure
from ballonet.rules.changes import word_field
from ballonet.rules.game import AnyGame
from ballonet.rules.offers import Offer
from ballonet_web.units import centimetres, lengths


def fields_of(model: type[BaseModel], names: Iterable[str] | None = None) -> list[Field]:
    """A model's fields, or the named ones in that order."""
    described = describe(model)
    if names is None:
        return described.shown_parts
    by_name = {field.name: field for field in described.parts}
    return [by_name[name] for name in names]


def applies(field: Field, fields: Sequence[Field], values: Mapping[str, Any]) -> bool:
    """Whether `only_if` shows it under these values. static/forms.js follows as they change."""
    if field.only_if is None:
        return True
    name, wanted, default = field.only_if
    ruler = next((other for other in fields if other.name == name), None)
    value = values.get(name) if ruler is None or applies(ruler, fields, values) else None
    return (default if value is None else value) in wanted


def key_label(field: Field) -> str:
    """The caption of the box that names a row of this map."""
    if field.named_in:
        return "Which"
    return f"Name of the {field.row}" if field.row else "Name"


def row_field(field: Field) -> Field:
    """A row of several fields needs no caption beside its name."""
    [part] = field.parts
    return replace(part, label="") if field.row and part.kind == "object" else part


def parts_to_draw(field: Field) -> list[Field]:
    """A group that may be left blank needs a way to take back each of its choices."""
    return [
        replace(part, optional=True) if field.optional and part.kind == "choice" else part
        for part in field.shown_parts
    ]


def unused_extras(fields: Sequence[Field], values: Mapping[str, Any]) -> list[Field]:
    """Those that wait behind "More", since few need them and they have not been set."""
    return [
        field
        for field in fields
        if field.is_extra and values.get(field.name, field.default) == field.default
    ]


def hints_of(game: AnyGame, house: BaseModel | None = None) -> dict[str, Any] | None:
    """What a form's heights and names follow, if they follow anything. The editor has no house."""
    rules = [field.name for field in fields_of(game.house) if field.kind == "map" and field.row]
    scale = game.height_scale(house) if house else None
    unit = {"inches": scale.inches, "name": scale.several} if scale and scale.unit else None
    if not rules and not unit:
        return None
    return {"unit": unit, "names": {rule: list(getattr(house, rule, ())) for rule in rules}}


def shown(value: object, field: Field) -> str:
    """A field's value in words, and in this phone's units."""
    return lengths(word_field(field, value))


def typed(value: object, in_cm: bool) -> str:
    """A number as it stands in its box. `in_cm`: it is in inches, and the box is not."""
    if not isinstance(value, int | float):
        return str(value or "")
    return centimetres(value) if in_cm else figure(round(value, 3))


@dataclass(frozen=True)
class ActionForm:
    """What an action asks for, with only the choices that apply now."""

    fields: list[Field]
    #: The opening values, and those that are not asked for.
    values: dict[str, Any]
    #: The part of the command that is not asked for.
    fixed: dict[str, Any]
    #: The field that one tap of the pad fills.
    padded: Field | None
    #: The pad has every value that its field takes, so there is nothing to type.
    pad_is_whole: bool

    @classmethod
    def of(cls, offer: Offer) -> "ActionForm":
        action = offer.action
        fields = list(_narrowed(fields_of(offer.model, action.ask), action.options))
        values = dict(action.fields)
        for field in fields:
            opening = values.get(field.name, field.default)
            may_open_so = opening in field.choices or (opening is None and field.optional)
            if field.name in action.options and field.choices and not may_open_so:
                values[field.name] = field.choices[0]
        fixed = {name: value for name, value in action.fields.items() if name not in action.ask}
        padded = fields[-1] if action.quick else None
        whole = padded and padded.kind == "choice" and set(padded.choices) <= set(action.quick)
        return cls(fields[:-1] if padded else fields, values, fixed, padded, bool(whole))


def _narrowed(fields: Iterable[Field], options: Mapping[str, Sequence[Any]]) -> Iterator[Field]:
    for field in fields:
        if field.name not in options:
            yield field
            continue
        choices = tuple(choice for choice in options[field.name] if choice is not None)
        optional = field.optional and None in options[field.name]
        yield replace(field, kind="choice", choices=choices, optional=optional)
