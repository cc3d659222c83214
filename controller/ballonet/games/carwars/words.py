"""The craft cards, the record sheets and the reference card."""

from collections.abc import Iterator

from ballonet.games.carwars import airship, balloon, charts, mishaps
from ballonet.games.carwars.model import MPH_AN_INCH, Airship, Balloon, House, Table
from ballonet.rules.game import Panel, Summary
from ballonet.rules.geometry import counted, direction, inches
from ballonet.rules.text import phrase


def summary(craft: Balloon | Airship, table: Table) -> Summary:
    armour = " ".join(f"{place}{points}" for place, points in craft.armour.items())
    sheet = [f"{craft.weight:,g} lb.", *craft.notes]
    if armour:
        sheet.append(f"Armour: {armour}.")
    reminders = []
    if craft.sink_mph and craft.aloft:
        reminders.append(f"Sinking at {craft.sink_mph:g} mph.")
    if craft.impact_mph and not craft.aloft:
        reminders.append(f"Hit the ground at {craft.impact_mph:g} mph.")
    if isinstance(craft, Balloon):
        drift = ""
        if table.wind.speed and not craft.tethered:
            distance = inches(table.wind.speed / MPH_AN_INCH)
            drift = phrase("Drifts {} {}.", distance, direction(table.wind.toward))
        facts = [
            f"cells {craft.cells}/{craft.built_cells}",
            f"lift {craft.lift:g} lb",
            f"load {craft.load:g} lb",
            phrase("tether {}", inches(craft.tether)) if craft.tethered else "loose",
        ]
        return Summary(drift, facts, reminders, sheet)
    facts = [
        f"{craft.speed:g} of {craft.top_speed:g} mph",
        f"heading {direction(craft.heading)}",
        f"envelope {craft.envelope_dp} DP",
        f"HC {craft.handling}",
        f"acceleration {craft.acceleration}",
    ]
    if craft.propellers < 4:
        facts.append(counted(craft.propellers, "propeller"))
    sheet[:0] = [
        f"{craft.size.capitalize()} {craft.frame.replace('_', '-')} body, {craft.gas}, "
        f"{craft.plant} plant of {craft.hull.engine.dp} DP. {craft.cylinders} cylinders to fill.",
        f"Propeller DP: {', '.join(map(str, craft.propeller_dp))}. Aboard: {craft.crew}.",
    ]
    return Summary("", facts, [*reminders, *_airship_reminders(craft)], sheet)


def _airship_reminders(ship: Airship) -> Iterator[str]:
    if ship.burning:
        yield "On fire."
    if ship.wrecked:
        return
    if not ship.inflated:
        left = airship.MOVES_TO_INFLATE - ship.moves_inflating
        yield f"{counted(left, 'move')} left to inflate."
    if not ship.powered:
        yield "No power: it slows each move."
    if not ship.can_fire or ship.fire_penalty:
        yield f"Fires at {ship.fire_penalty} this turn." if ship.can_fire else "No fire this turn."
    if ship.spinning:
        yield f"Spinning: it veers {ship.spinning} again next turn."


def _upset(upset: mishaps.Upset) -> tuple[object, ...]:
    fire = "none" if upset.penalty is None else upset.penalty
    then = "as 6-7" if upset.spins else upset.next_penalty or "–"
    return upset.drift or "–", f"{upset.veer}°", upset.drop or "–", fire, then


def _body(body: charts.Body) -> list[str]:
    figures = (*body[:4], body.propeller_dp, body.envelope_dp, body.handling)
    return [*(f"{n:,}" for n in figures), f"+{body.to_hit_envelope} / +{body.to_hit_gondola}"]


def reference(house: House) -> Iterator[Panel]:
    yield Panel(
        "Balloons",
        [
            "On an envelope, burst and flame do full damage, sidearms none, others 1 a die.",
            f"A cell has {house.cell_dp} DP and lifts {house.cell_lift:g} lb. Each "
            f"{balloon.FOR_EACH_LB_SHORT} lb short, or part, sinks it {balloon.SINK_MPH} mph. An "
            f"inch of tether on the ground saves {house.tether_weight:g} lb.",
            "To hit: envelope +1 for 1 cell, +2 to 4, +3 to 9, then +4; gondola "
            f"{balloon.TO_HIT['gondola']}; tether {balloon.TO_HIT['tether']}.",
        ],
    )
    yield Panel(
        "Airships",
        [
            f"Turns are {airship.SHARPEST_TURN}° at most. Brakes {house.braking:g} mph a turn. "
            f"Climbs {inches(house.climb_rate)} for {inches(house.climb_cost)} of distance; dives "
            f"{inches(house.dive_rate)}. Each quarter of the envelope lost sinks it "
            f"{airship.SINK_MPH_A_QUARTER} mph.",
            f"To hit a propeller: {mishaps.TO_HIT_PROPELLER}; end on: {mishaps.TO_HIT_END_ON}. "
            f"Burning hydrogen explodes on {mishaps.EXPLODES_ON} or less, each turn.",
            *charts.SUPPLIES,
        ],
    )
    bodies = [(size, *_body(body)) for size, body in charts.BODIES.items()]
    heading = ("Body", "$", "lb", "Max lb", "Spaces", "Prop DP", "Envelope DP", "HC", "To hit")
    yield Panel("Rigid bodies", rows=[heading, *bodies], wide=True)
    plants = [(plant, *(f"{n:,}" for n in e)) for plant, e in charts.ENGINES.items()]
    yield Panel("Plants", rows=[("Plant", "$", "lb", "Spaces", "DP", "Power", "mph"), *plants])
    upsets = [(f"to {highest}", *_upset(upset)) for highest, upset in mishaps.UPSETS.items()]
    yield Panel(
        "Losing control",
        [f"On {max(mishaps.UPSETS) + 1} or more the gondola tears off."],
        [("d6", "Slip", "Veer", "Drop", "Fire", "Next turn"), *upsets],
    )
