"""The craft cards and the reference card."""

from collections.abc import Iterator

from ballonet.games.steampunk import airship, balloon, damage, flight, wind
from ballonet.games.steampunk.model import CEILING, Airship, Balloon, Craft, House, Table
from ballonet.rules.game import Panel, Summary
from ballonet.rules.geometry import counted, direction, inches
from ballonet.rules.text import phrase

_QUARTERS = ("dead ahead", "off the bow", "abeam", "on the quarter", "astern")
_SEEING = (
    "From aloft it sees behind hills and into gullies and rocks, but not into buildings, nor "
    "natives in forest. Its small arms fire all round, at one class easier."
)


def summary(craft: Craft, table: Table) -> Summary:
    facts = [
        f"crew {craft.crew}",
        f"envelope hits {craft.envelope_hits}/{craft.envelope_limit}",
        f"gondola hits {craft.gondola_hits}/{craft.gondola_limit}",
    ]
    if craft.load == "bombs":
        facts.append(counted(craft.bombs, "bomb attack"))
    if craft.tethered:
        facts.append("tethered")
    if isinstance(craft, Airship):
        facts.append(f"heading {direction(craft.heading)}")
        if craft.guns:
            facts.append(counted(craft.guns, "machine gun"))
        if craft.pilot != "fit":
            facts.append(f"pilot {craft.pilot}")
        if craft.engineer != "fit":
            facts.append(f"engineer {craft.engineer}")
    if craft.wrecked:
        return Summary(facts=facts)
    return Summary(_wind(craft, table), facts, list(_reminders(craft)), [_SEEING])


def _wind(craft: Craft, table: Table) -> str:
    speed, way = table.wind.speed, direction(table.wind.toward)
    if isinstance(craft, Airship) and craft.engines != "stopped":
        off, dice = airship.wind_on(craft, table)
        run = f"Runs {abs(craft.speed_dice)}d6"
        if craft.speed_dice < 0:
            run += " astern"
        if off == airship.ABEAM and dice > 0:
            run += f", with {dice}d6 of leeway"
        return f"Wind {_QUARTERS[off]}. {run}." if wind.excess(table) else f"{run}."
    if not craft.tethered:
        if not speed:
            return "The air is still."
        return phrase("Drifts {} {} when aloft.", inches(speed), way)
    if balloon.can_tow(table):
        return phrase("Its wagon is slowed {}.", inches(balloon.slowed_by(table)))
    return f"Aloft, it drags its wagon 2d6 {way}."


def _reminders(craft: Craft) -> Iterator[str]:
    if craft.stuck:
        yield "Stuck: its next move is spent cutting free."
    if dice := craft.envelope_hits // flight.HITS_PER_SINK_DIE:
        yield f"Leaking: sinks {dice}d6 a move."
    if not isinstance(craft, Airship):
        return
    if craft.turn_allowance:
        yield phrase("May swing its bow {}.", inches(craft.turn_allowance))
    if craft.pilot == "wounded":
        chance = airship.next_risk(airship.PILOT_STRAIN, craft.pilot_strains)
        yield f"The next manoeuvre kills the pilot on {chance}%."
    if craft.engines != "running":
        chance = airship.next_risk(airship.ENGINEER_STRAIN, craft.engineer_strains)
        cure = f" A restart works on {airship.RESTARTS_ON}%, and kills the engineer on {chance}%."
        reminder = f"Engines {craft.engines}."
        if craft.engineer == "wounded":
            reminder += cure
        yield reminder


def reference(house: House) -> Iterator[Panel]:
    highs = list(wind.MPH_UP_TO)
    lows = [highs[0], *(high + 1 for high in highs)]
    totals = [f"{a}-{b}" if a < b else a for a, b in zip(lows, highs, strict=False)]
    yield Panel(
        "Wind",
        [f"Each turn it takes a new direction (d8) on {wind.CHANGES_ON} or more on 2d6."],
        [("4d6", *totals), ("mph", *wind.MPH_UP_TO.values())],
        wide=True,
    )
    stuck = "Any double" if house.any_double_sticks else "A double that does no harm"
    yield Panel(
        "Flight",
        [
            f"Climb or descend 2d6, up to {inches(CEILING)}. A free balloon drifts an inch a mph.",
            f"Every {flight.HITS_PER_SINK_DIE} envelope hits sink it 1d6 a move. Reaching the "
            f"ground from above {inches(flight.LONGEST_SAFE_DROP)} kills all aboard.",
            f"Trees are {inches(flight.TREE_TOPS)} high and each contour {inches(flight.CONTOUR)}. "
            f"A snag does 2d6 − {flight.SNAG_ALLOWANCE} to the gondola. {stuck} leaves it stuck.",
            f"Tethered, it descends 3d6. Over {balloon.MOST_TOWING_MPH} mph it drags the wagon.",
            _SEEING,
        ],
    )
    yield Panel(
        "Fire",
        [
            "Range is height plus a third of the distance. Guns must stand off further than the "
            f"craft is high. Envelope: class {damage.ENVELOPE_CLASS}. Occupants: class "
            f"{damage.OCCUPANTS_CLASS}, and a miss by one hits the gondola.",
            f"A fall of more than {inches(damage.LONGEST_SURVIVABLE_FALL)} kills. From lower, each "
            "dies on a d20 of the height or less.",
            f"Bombs drop from {inches(flight.HIGHEST_BOMBING)} or lower, as artillery of "
            f"{flight.FIGURES_PER_BOMBER} figures for each of the crew, one class easier.",
        ],
        [
            ("Destroyed by", "Balloon", "Airship"),
            ("Envelope hits", Balloon.envelope_limit, Airship.envelope_limit),
            ("Gondola hits", Balloon.gondola_limit, Airship.gondola_limit),
            ("One shell", damage.ARTILLERY_HITS_TO_RUPTURE, damage.HITS_TO_EXPLODE["artillery"]),
            ("One burst of MG", "–", damage.HITS_TO_EXPLODE["machine_gun"]),
        ],
    )
    ratios = airship.RUN_PER_INCH_TURNED
    ahead, bow, abeam, astern, _ = airship.MPH_A_DIE
    yield Panel(
        "Airships",
        [
            f"Throttle goes up {airship.THROTTLE_UP} or down {airship.THROTTLE_DOWN} a turn. Of "
            f"the wind over {wind.FELT_ABOVE_MPH} mph, each {ahead} dead ahead or {bow} off the "
            f"bow takes a die from the most, 6; each {abeam} abeam is a die of leeway; each "
            f"{astern} from behind adds a die.",
            "Crew hits draw a card: A♥ pilot dead, A♠ wounded; K♥ engineer dead, K♠ wounded. Risks "
            f"rise by {airship.PILOT_STRAIN}% a manoeuvre for the pilot, {airship.ENGINE_FAILURE}% "
            f"a turn for the engines, and {airship.ENGINEER_STRAIN}% a restart for the engineer.",
        ],
        [
            ("Speed dice", *ratios),
            ("Run for an inch of turn", *ratios.values()),
            ("Breaks up, %", *(airship.BREAKS_UP_ON.get(dice, "–") for dice in ratios)),
        ],
        wide=True,
    )
