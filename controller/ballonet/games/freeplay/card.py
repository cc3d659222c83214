"""A craft's buttons, its words and its pose."""

from collections.abc import Iterator
from dataclasses import replace

from ballonet.games.freeplay import flying, forecast
from ballonet.games.freeplay.house import Counter, House
from ballonet.games.freeplay.model import Flyer, Rate, Table, ceiling_of, rate_of, type_of
from ballonet.reading import find_name
from ballonet.rules import flight
from ballonet.rules.game import Action, Summary
from ballonet.rules.geometry import EIGHT_POINTS, counted, direction, height, inches, rise
from ballonet.rules.pose import Bar, CraftPose
from ballonet.rules.text import Text, phrase

#: With more ways than this for a climb to end, only the two ends are given.
_MOST_HEIGHTS_LISTED = 6


def percent(chance: float) -> str:
    """Nothing that can happen reads as 0%, and nothing that can fail as 100%."""
    if chance > 1 - 1e-9:
        return "100%"
    return f"{min(max(round(chance * 100), 1), 99)}%"


def _height_buttons(flyer: Flyer, house: House) -> Iterator[Action]:
    ceiling = ceiling_of(flyer, house)
    climb, hold, descend = flight.order_buttons(flyer)
    if flyer.altitude >= ceiling:
        climb = replace(climb, withheld=phrase("The ceiling is {}.", height(ceiling)))
    yield from (climb, hold, descend)
    for name, level in house.levels.items():
        if level <= ceiling:
            yield Action(
                name,
                "set_altitude",
                {"altitude": level},
                row="Levels",
                current=flyer.altitude == level,
                id=f"level-{name}",
            )
    if flyer.altitude < ceiling:
        higher = min(flyer.altitude + (house.unit.inches if house.unit else 10), ceiling)
        yield Action("Climb to…", "order", {"order": "climb", "to": higher}, ask=("to",))
    if flyer.aloft:
        yield Action("Descend to…", "order", {"order": "descend", "to": 0}, ask=("to",))
    opening = {"altitude": min(flyer.altitude, ceiling)}
    yield Action("Set height…", "set_altitude", opening, ask=("altitude",))


def _helm_buttons(flyer: Flyer) -> Iterator[Action]:
    for heading, label in EIGHT_POINTS.items():
        is_current = flyer.heading == heading
        yield Action(label, "helm", {"heading": heading}, row="Heading", current=is_current)
    yield Action("Exact heading…", "helm", {"heading": flyer.heading}, ask=("heading",))


def _counter_buttons(name: str, number: int) -> Iterator[Action]:
    # The word keeps a counter from joining a row of the same name, such as "Heading".
    row = f"Count {name}"
    for label, by in (("−1", -1), ("+1", 1)):
        fields = {"counter": name, "by": by}
        yield Action(label, "count", fields, row=row, id=f"count-{number}-by{by:+d}")
    yield Action(
        f"{name}…",
        "count",
        {"counter": name, "by": 0},
        ask=("by",),
        quick=(-2, -3, -4, -5, -6, 2, 3, 4, 5, 6),
        row=row,
        id=f"count-{number}",
    )


def _roll_buttons(flyer: Flyer, house: House) -> Iterator[Action]:
    """A table that the guns roll by themselves is under "More", lest it pass for a weapon."""
    of_guns = [kind.when_hit for kind in house.types.values() if kind.when_hit]
    for number, name in enumerate(house.rolls):
        fields, key = {"name": name}, f"roll-{number}"
        if find_name(name, of_guns):
            yield Action(f"Roll {name} for {flyer.name}", "roll", fields, id=key)
        else:
            yield Action(name, "roll", fields, row=f"Roll for {flyer.name}", id=key)


def actions(flyer: Flyer, table: Table) -> Iterator[Action]:
    house = table.house
    yield from _height_buttons(flyer, house)
    if type_of(flyer, house).speed is not None:
        yield from _helm_buttons(flyer)
    yield from _roll_buttons(flyer, house)
    for number, name in enumerate(flyer.counters):
        yield from _counter_buttons(name, number)


def word_rate(rate: Rate, house: House) -> Text:
    if not isinstance(rate.amount, str):
        return rise(rate.amount * rate.inches)
    return Text(f"{rate.amount} {house.unit.several}") if house.unit else word_speed(rate.amount)


def word_speed(speed: float | str) -> Text:
    return phrase("({}) × {}", speed, inches(1)) if isinstance(speed, str) else inches(speed)


def _facts_of_height(flyer: Flyer, house: House) -> Iterator[str]:
    end, kind = flying.bound_for(flyer, house), type_of(flyer, house)
    if end is None:
        return
    doing = "climbing" if end > flyer.altitude else "descending"
    rate = word_rate(rate_of(kind, house, flyer.order), house)
    moves = kind.moves_to_climb if flyer.order == "climb" else 1
    often = "a move" if moves == 1 else f"in {moves} moves"
    yield phrase("{} {} {}, to {}", doing, rate, often, height(end) if end else "the table")
    if moves > 1:
        yield f"{counted(flying.moves_left_in_climb(flyer, house), 'move')} to go in this climb"
    ends = forecast.heights(flyer, house)
    if len(ends) > _MOST_HEIGHTS_LISTED:
        yield phrase("the next move ends between {} and {}", height(min(ends)), height(max(ends)))
    elif len(ends) > 1:
        first, *others = (phrase("{} ({})", height(at), percent(p)) for at, p in ends.items())
        yield Text("the next move ends at ", first, *(phrase(" or {}", each) for each in others))


def summary(flyer: Flyer, table: Table) -> Summary:
    house, kind = table.house, type_of(flyer, table.house)
    if flyer.wrecked:
        return Summary()
    facts = [flyer.type] if flyer.type else []
    facts += _facts_of_height(flyer, house)
    if kind.speed is not None:
        facts.append(
            phrase("heading {}, {} a move", direction(flyer.heading), word_speed(kind.speed))
        )
    wind = ""
    if kind.drift and flyer.aloft and table.wind.speed:
        blown = inches(kind.drift * table.wind.speed)
        wind = phrase("It will drift {} {}.", blown, direction(table.wind.toward))
    reminders = []
    for name, chart in house.rolls.items():
        if chance := forecast.chance_of_a_wreck(flyer, house, chart):
            reminders.append(f"A roll on {name}: {percent(chance)} to be wrecked.")
    return Summary(wind, facts, reminders)


def _share(counter: Counter, value: int) -> float:
    """A bar runs between the counter's own figures, and from 0 if it has only one."""
    figures = counter.start, counter.wrecked_at, counter.min, counter.max
    ends = {figure for figure in figures if figure is not None}
    if len(ends) == 1:
        ends |= {0, value}
    low, high = min(ends), max(ends)
    return min(max((value - low) / (high - low), 0), 1) if high > low else 0


def _health(flyer: Flyer, house: House) -> float | None:
    """By the counter that is nearest to wrecking it."""
    shares = [
        (flyer.counters[name] - counter.wrecked_at) / (counter.start - counter.wrecked_at)
        for name, counter in type_of(flyer, house).counters.items()
        if counter.wrecked_at is not None
    ]
    return min(max(min(shares), 0), 1) if shares else None


def pose(flyer: Flyer, house: House, plain: CraftPose) -> CraftPose:
    kind = type_of(flyer, house)
    return replace(
        plain,
        shape=kind.picture or flyer.kind,
        bound_for=flying.bound_for(flyer, house),
        heading=flyer.heading if kind.speed is not None else None,
        health=_health(flyer, house),
        bars=tuple(
            Bar(name, value, _share(kind.counters[name], value))
            for name, value in flyer.counters.items()
        ),
    )
