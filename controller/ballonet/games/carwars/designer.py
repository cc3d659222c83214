"""The airship designer."""

from typing import Annotated

from pydantic import Field

from ballonet.games.carwars.charts import Frame, Gas, Hull, Plant, Size, acceleration
from ballonet.games.carwars.model import Pounds
from ballonet.reading import Model, Name
from ballonet.rules.game import Appraisal
from ballonet.rules.state import Count


class Equipment(Model):
    name: Name
    cost: float = Field(default=0, ge=0, le=1e7, json_schema_extra={"unit": "$"})
    weight: Pounds = 0
    spaces: float = Field(default=0, ge=0, le=1000)


class Design(Model):
    """List people, weapons and cargo as equipment, with the main game's figures."""

    name: Name = "New airship"
    size: Annotated[Size, Field(title="Body")] = "medium"
    frame: Frame = "rigid"
    gas: Gas = "helium"
    plant: Annotated[Plant, Field(title="Power plant")] = "small"
    armour_points: Count = 0
    crew: Annotated[Count, Field(title="People aboard")] = 1
    equipment: list[Equipment] = Field(default=[], max_length=50)


def appraise(design: Design) -> Appraisal:
    hull = Hull(design.size, design.frame, design.gas, design.plant)
    body, engine, points, fitted = hull.body, hull.engine, design.armour_points, design.equipment
    price = hull.base_price + engine.price + points * body.armour_price
    weight = body.weight + engine.weight + points * body.armour_weight
    price, weight, spaces = (
        base + sum(getattr(item, figure) for item in fitted)
        for base, figure in ((price, "cost"), (weight, "weight"), (0, "spaces"))
    )
    figures = {
        "Price": f"${price:,.0f}",
        "Weight": f"{weight:,.0f} of {hull.max_weight:,} lb",
        "Spaces": f"{spaces + engine.spaces:g} of {body.spaces}",
        "Acceleration": f"{acceleration(engine.power, weight)} mph",
        "Top speed": f"{hull.top_speed:g} mph",
        "Cylinders": str(hull.cylinders),
    }
    notes = [
        f"{figures['Price']}. {points} points of armour, in {len(hull.armour_places)} places.",
        *(f"{i.name}: ${i.cost:,.0f}, {i.weight:,g} lb, {i.spaces:g} spaces." for i in fitted),
    ]
    setup = design.model_dump(exclude={"armour_points", "equipment"})
    setup |= {"kind": "airship", "weight": weight, "spaces": spaces, "notes": notes}
    return Appraisal(figures, list(hull.faults(weight, spaces)), setup)
