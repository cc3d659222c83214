"""The kinds of field that records are built from. Games import them from `state`."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

_LENGTH = Field(json_schema_extra={"unit": "in"})
Inches = Annotated[float, Field(ge=0, le=100_000), _LENGTH]
#: A height above the table. A form takes it in the game's own unit, if it has one.
Altitude = Annotated[Inches, Field(json_schema_extra={"unit": "in", "height": True})]
Coordinate = Annotated[float, Field(ge=-1e7, le=1e7), _LENGTH]
Bearing = Annotated[float, Field(ge=0, lt=360, json_schema_extra={"unit": "°"})]
Count = Annotated[int, Field(ge=0, le=10_000)]
Hits = Annotated[int, Field(ge=0, le=99)]

#: Marks a field that `Game.settle` works out, so that `adjust` cannot set it.
DERIVED = Field(json_schema_extra={"derived": True})
#: Marks bookkeeping that the referee's form leaves out.
HIDDEN = Field(json_schema_extra={"hidden": True})


def ruling(explanation: str) -> Any:
    """Marks a house rule that settles a point on which the published text is unclear."""
    return Field(description=explanation, json_schema_extra={"basis": "Ruling"})


def stand_in(explanation: str) -> Any:
    """Marks a house rule that is our figure for a chart that we do not have."""
    return Field(description=explanation, json_schema_extra={"basis": "Stand-in"})


def only_if(field: str, *values: str | int | None) -> Any:
    """Marks a field that a form shows only while another field has one of these values."""
    return Field(json_schema_extra={"only_if": {"field": field, "values": list(values)}})


def part_labels(*labels: str) -> Any:
    """Names the items of a list whose length is fixed, which a form would otherwise number.

    On a map, one label names the value in every row.
    """
    return Field(json_schema_extra={"part_labels": list(labels)})


def rows_of(noun: str, *, named_in: str | None = None) -> Any:
    """Says what one row of a list or a map is, as in "Add a counter".

    With `named_in`, each row of this map is named after a row of the house rule of that name.
    """
    return Field(json_schema_extra={"row": noun, "named_in": named_in or ""})


def named_in(house_rule: str) -> Any:
    """Marks a name that a form offers from the rows of a house rule."""
    return Field(json_schema_extra={"named_in": house_rule})


class Record(BaseModel):
    """Something that the product stores."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, defer_build=True)
