"""The house rules that a game has changed, for the big screen and the report."""

from pydantic import BaseModel

from ballonet.rules.changes import word_field
from ballonet.rules.text import Text, phrase
from ballonet_web.pages.forms import applies, fields_of

#: A chart is too much to read from across a table.
_CHARTS = ("tuple", "object")


def changed_rules(house: BaseModel) -> list[Text]:
    fields, values = fields_of(type(house)), house.model_dump(mode="json")
    changed, rules = house.model_dump(exclude_defaults=True), []
    for field in fields:
        if field.name not in changed or not applies(field, fields, values):
            continue
        if field.kind == "object" and (name := (values[field.name] or {}).get("name")):
            rules.append(phrase("{}: {}.", field.label, str(name)))
        elif field.kind in _CHARTS:
            rules.append(phrase("{}: the referee's own figures.", field.label))
        elif field.kind == "map" and field.parts[0].kind in _CHARTS:
            rules.append(phrase("{}: {}.", field.label, ", ".join(values[field.name])))
        elif values[field.name] is True:
            rules.append(phrase("{}.", field.label))
        else:
            rules.append(phrase("{}: {}.", field.label, word_field(field, values[field.name])))
    return rules
