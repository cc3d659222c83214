"""Keeping a craft true to its type, when it is launched or adjusted or the house rules change."""

from collections.abc import Collection

from ballonet.errors import Refused, require
from ballonet.games.freeplay import counters, flying
from ballonet.games.freeplay.house import Counter, House
from ballonet.games.freeplay.model import Flyer, Orders, Setup, Table, find_named, type_of
from ballonet.reading import find_name


def _spell_type(flyer: Flyer, house: House) -> None:
    if flyer.type:
        flyer.type = find_named("type of craft", flyer.type, house.types)


def launch(setup: Setup, table: Table) -> Flyer:
    flyer = Flyer(**dict(setup))
    _spell_type(flyer, table.house)
    flying.check_height(flyer, table.house, flyer.altitude)
    own = type_of(flyer, table.house).counters
    flyer.counters = {name: counter.start for name, counter in own.items()}
    return flyer


def _as_worn(value: int, old: Counter, new: Counter) -> int:
    """It keeps what it has lost or gained, short of a wreck that the old rule did not give."""
    if new == old:
        return value
    worn = new.within(value - old.start + new.start)
    if new.wrecked_at is not None and new.wrecks_at(worn) and not old.wrecks_at(value):
        return new.wrecked_at - new.harm
    return worn


def _former_name(name: str, old: Collection[str], new: Collection[str]) -> str | None:
    """If just one counter has gone and one has come, it has been renamed."""
    gone = [each for each in old if not find_name(each, new)]
    come = [each for each in new if not find_name(each, old)]
    return gone[0] if len(gone) == 1 and come == [name] else find_name(name, old)


def house_changed(flyer: Flyer, table: Table, before: House) -> None:
    house, old = table.house, type_of(flyer, before).counters
    if flyer.type and not find_name(flyer.type, house.types):
        raise Refused(
            f"{flyer.name} is of the type {flyer.type}. Keep that type, "
            f"or first adjust {flyer.name} to another."
        )
    _spell_type(flyer, house)
    new, values = type_of(flyer, house).counters, {}
    for name, counter in new.items():
        was = _former_name(name, old, new)
        values[name] = _as_worn(flyer.counters[was], old[was], counter) if was else counter.start
    flyer.counters = values
    if not house.secret_orders:
        flyer.known_orders = None


def _fit_counters(flyer: Flyer, house: House, *, is_new_type: bool) -> None:
    """Under a new type it keeps the counters that both have, so that it is not mended unasked."""
    own, given = type_of(flyer, house).counters, flyer.counters
    if not is_new_type:
        for name in given:
            find_named(f"counter on {flyer.name}", name, own)
    values = {}
    for name, counter in own.items():
        found = find_name(name, given)
        require(found or is_new_type, f"Give all of {flyer.name}'s counters. {name} is missing.")
        values[name] = given[found] if found else counter.start
    flyer.counters = values


def overridden(flyer: Flyer, table: Table, fields: set[str]) -> None:
    _spell_type(flyer, table.house)
    if fields & {"type", "counters"}:
        _fit_counters(flyer, table.house, is_new_type="type" in fields)
    if "order" in fields and flyer.order != "climb":
        flyer.climbed = 0
    if flyer.known_orders:
        # An adjustment is logged for all to see.
        told = flyer.model_dump(include=fields & Orders.model_fields.keys())
        flyer.known_orders = flyer.known_orders.model_copy(update=told)
    if "wrecked" in fields and flyer.wrecked:
        if "altitude" in fields:
            counters.drop_orders(flyer)
        else:
            counters.fall(flyer, table)
