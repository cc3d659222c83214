"""Counters and roll tables: F5 and F6."""

from typing import Annotated

from pydantic import Field

from ballonet.errors import require
from ballonet.games.freeplay import amounts, events
from ballonet.games.freeplay.house import Counter, House, Number, Result
from ballonet.games.freeplay.model import Flyer, Table, ceiling_of, counter_of, find_named, type_of
from ballonet.reading import Name, find_name, fold
from ballonet.rules import flight
from ballonet.rules.ground.shots import Attack
from ballonet.rules.verbs import Verbs

verbs = Verbs()


def fall(flyer: Flyer, table: Table) -> None:
    drop_orders(flyer)
    flight.fly_to(flyer, table, 0)


def drop_orders(flyer: Flyer) -> None:
    """Everyone knows that a wreck obeys no order."""
    flyer.hold()
    if flyer.known_orders:
        held = {"order": "hold", "to": None, "climbed": 0}
        flyer.known_orders = flyer.known_orders.model_copy(update=held)


def wreck(flyer: Flyer, table: Table, counter: str) -> None:
    flyer.wrecked = True
    table.tell(events.WRECKED, flyer, cause=counter, moment="Going down!")
    fall(flyer, table)


def _is_fatal(counter: Counter, before: int, after: int) -> bool:
    """A craft that the referee has brought back from a wreck is not wrecked again by a repair."""
    return counter.wrecks_at(after) and (after - before) * counter.harm > 0


def _set(flyer: Flyer, name: str, value: int) -> None:
    # A new table, since odds are worked out on shallow copies.
    flyer.counters = flyer.counters | {name: value}


@verbs.command(is_an_order=False)
def count(
    flyer: Flyer,
    table: Table,
    *,
    counter: Name,
    by: Annotated[Number, Field(title="Change")],
) -> None:
    """Change this counter."""
    name = find_named(f"counter on {flyer.name}", counter, flyer.counters)
    rule, before = counter_of(flyer, table.house, name), flyer.counters[name]
    after = before + by
    has = f"{flyer.name} has {name} {before}."
    require(by >= 0 or after >= rule.least, f"{has} It cannot go below {rule.least} (F5).")
    require(by <= 0 or after <= rule.most, f"{has} It cannot go above {rule.most} (F5).")
    _set(flyer, name, after)
    table.tell(events.COUNTED, flyer, counter=name, by=by, value=after)
    if _is_fatal(rule, before, after):
        wreck(flyer, table, name)


def changes_from(result: Result, flyer: Flyer, house: House) -> dict[str, int]:
    """The new value of each counter that it changes. The dice are cast, so a limit only trims."""
    changed = {}
    for written, by in result.counters.items():
        if name := find_name(written, flyer.counters):
            value = counter_of(flyer, house, name).within(flyer.counters[name] + by)
            if value != flyer.counters[name]:
                changed[name] = value
    return changed


def fatal_counter(result: Result, flyer: Flyer, house: House) -> str | None:
    for name, value in changes_from(result, flyer, house).items():
        if _is_fatal(counter_of(flyer, house, name), flyer.counters[name], value):
            return name
    return None


def _apply(result: Result, flyer: Flyer, table: Table) -> None:
    house = table.house
    fatal = fatal_counter(result, flyer, house)
    for name, value in changes_from(result, flyer, house).items():
        by = value - flyer.counters[name]
        _set(flyer, name, value)
        if by * counter_of(flyer, house, name).harm > 0:
            table.tell(events.HIT, flyer, target=name, amount=abs(by), by=by, value=value)
        else:
            table.tell(events.COUNTED, flyer, counter=name, by=by, value=value)
    if fatal:
        wreck(flyer, table, fatal)
    elif result.height:
        highest = max(ceiling_of(flyer, house), flyer.altitude)
        wanted = round(flyer.altitude + result.height * house.inches_a_unit, 9)
        flight.fly_to(flyer, table, max(0, min(wanted, highest)))


@verbs.command(is_an_order=False)
def roll(flyer: Flyer, table: Table, *, name: Name) -> None:
    """Roll on one of the house's tables (F6)."""
    name = find_named("roll table", name, table.house.rolls)
    chart = table.house.rolls[name]
    total = amounts.read_throw(chart.dice).roll(flyer, table, fold(name), why=name)
    result = chart.result_for(total)
    words = (result.say or "rolls").rstrip(".")
    table.tell(events.RESULT, flyer, table=name, total=total, words=words)
    _apply(result, flyer, table)


def take_fire(flyer: Flyer, table: Table, attack: Attack) -> None:
    chart = type_of(flyer, table.house).when_hit
    for _ in range(attack.hits):
        if chart and not flyer.wrecked:
            roll(flyer, table, name=chart)
