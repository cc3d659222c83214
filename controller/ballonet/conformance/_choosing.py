"""The steps that the check tries: what a page offers, and what a referee may set."""

from collections.abc import Iterator
from functools import cache
from random import Random
from typing import Any

from pydantic import BaseModel

from ballonet.conformance._position import NEXT_TURN, Position
from ballonet.rules import engine
from ballonet.rules.offers import Offer, table_offers
from ballonet.rules.state import Craft, is_derived
from ballonet.rules.step import Step


def _any_value(schema: dict[str, Any], opening: Any, luck: Random) -> Any:
    schema = next(s for s in schema.get("anyOf", [schema]) if s.get("type") != "null")
    if "enum" in schema:
        return luck.choice(schema["enum"])
    if schema.get("type") == "boolean":
        return luck.random() < 0.5
    if schema.get("type") in ("integer", "number") and luck.random() < 0.7:
        return max(schema.get("minimum", 0), min(luck.randint(0, 8), schema.get("maximum", 8)))
    return opening


@cache
def _fields_of(model: type[BaseModel]) -> dict[str, Any]:
    fields: dict[str, Any] = model.model_json_schema().get("properties", {})
    return fields


def filled_in(offer: Offer, craft: str | None, luck: Random) -> Step:
    """The command that an offer's button gives, or that its form might."""
    action, schemas = offer.action, _fields_of(offer.model)
    fields = dict(action.fields)
    for name in action.ask:
        if name in action.options:
            fields[name] = luck.choice(action.options[name])
        else:
            fields[name] = _any_value(schemas[name], fields.get(name), luck)
    if action.quick:
        fields[action.ask[-1]] = luck.choice(action.quick)
    return Step(action.do, craft, {k: v for k, v in fields.items() if v is not None})


def as_offered(offer: Offer, craft: str) -> Step:
    """Its button's command, or its form's if it is sent as it opens."""
    fields = {name: value for name, value in offer.action.fields.items() if value is not None}
    return Step(offer.action.do, craft, fields)


def adjust(craft: Craft, **fields: Any) -> Step:
    return Step("adjust", craft.name, {"set": fields})


def house_changes(position: Position) -> Iterator[Step]:
    """Each house rule that is a switch, a number or a choice, set to something else."""
    house = position.state.house
    model: type[BaseModel] = type(house)
    for name, schema in _fields_of(model).items():
        value = getattr(house, name, None)
        others: list[Any] = [each for each in schema.get("enum", ()) if each != value]
        if isinstance(value, bool):
            others = [not value]
        elif isinstance(value, int | float) and not others:
            others = [value * 2 or 1, type(value)(value / 2)]
        for other in others:
            yield Step("set_house", None, {"set": {name: other}})


def straits(craft: Craft) -> Iterator[Step]:
    """Adjustments that put a craft where random play seldom takes it."""
    yield adjust(craft, wrecked=True)
    if craft.aloft:
        yield adjust(craft, altitude=0)
    if craft.crew:
        yield adjust(craft, crew=0)
    for name, value in craft:
        is_a_switch = isinstance(value, bool) and not is_derived(type(craft), name)
        switched = craft.model_copy(update={name: not value}) if is_a_switch else craft
        if switched.is_stuck and not craft.is_stuck:
            yield adjust(craft, **{name: not value})


def _referees_step(position: Position, luck: Random) -> Step:
    game, state = position.game, position.state
    speeds = game.wind_speeds() or range(int(game.gale) + 1)
    wind = {"toward": luck.randrange(0, 360, 45), "speed": luck.choice(speeds)}
    steps = [Step("set_wind", None, wind)]
    steps += [filled_in(offer, None, luck) for offer in table_offers(game)]
    if changes := list(house_changes(position)):
        steps += luck.choices(changes, k=2)
    if state.craft:
        craft = luck.choice(list(state.craft.values()))
        steps.append(adjust(craft, autopilot=not craft.autopilot))
    return luck.choice(steps)


def any_step(position: Position, luck: Random) -> Step:
    """Mostly a tap on a card. The rules may refuse it, since a form takes any values."""
    step, throw = NEXT_TURN, luck.random()
    if throw < 0.12:
        step = _referees_step(position, luck)
    elif throw < 0.7 and position.state.craft:
        name = luck.choice(list(position.state.craft))
        offers = position.cards[name].offers
        # Left to chance, the many ways to be hit would bring a craft down before it had flown.
        weights = [4 if offer.action.role == "order" else 1 for offer in offers]
        if offers:
            step = filled_in(luck.choices(offers, weights)[0], name, luck)
    return NEXT_TURN if engine.is_question(position.game, step.do) else step
