"""An airship under fire, on fire and out of control: W19 to W23."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from ballonet.errors import require
from ballonet.games.carwars import envelope, events
from ballonet.games.carwars.model import Airship, Side, Table, Weapon
from ballonet.rules.dice import D6
from ballonet.rules.flight import fly_to, travel
from ballonet.rules.state import Count, Hits
from ballonet.rules.verbs import Reply, Verbs

TO_HIT_PROPELLER, TO_HIT_END_ON = -4, -1
BURNS_HYDROGEN: tuple[Weapon, ...] = ("laser", "incendiary", "flame")
HYDROGEN_FIRE_MODIFIER = 6
EXPLODES_ON = 3


class Upset(NamedTuple):
    drift: float
    veer: int
    drop: float
    #: None is no fire at all.
    penalty: int | None
    next_penalty: int = 0
    spins: bool = False


#: By the highest total that gives each. Above them all, the gondola tears off.
UPSETS = {
    1: Upset(0.5, 0, 0, -3),
    3: Upset(0, 30, 0, -3),
    5: Upset(0, 30, 0.5, -6, -3),
    7: Upset(0.5, 30, 1, None, -6),
    9: Upset(0, 45, 2, None, spins=True),
}
_AFTER_A_SPIN = UPSETS[7]

_Target = Literal["envelope", "gondola", "propeller"]

verbs = Verbs()


@verbs.question
def to_hit(
    ship: Airship, table: Table, *, target: _Target = "envelope", end_on: bool = False
) -> Reply:
    """What is the modifier to hit it? End on is from the front or the back (W19)."""
    body = ship.hull.body
    sizes = {"envelope": body.to_hit_envelope, "gondola": body.to_hit_gondola}
    modifier = sizes.get(target, TO_HIT_PROPELLER) + TO_HIT_END_ON * end_on
    table.tell(events.AIMED_AT, ship, target=target, modifier=modifier, stationary=False)
    return {"modifier": modifier}


@verbs.command(referee=True)
def hit(
    ship: Airship,
    table: Table,
    *,
    target: Literal["envelope", "propeller"] = "envelope",
    weapon: Weapon = "plain",
    propeller: Annotated[int, Field(ge=1, le=4)] | None = None,
    damage_dice: Hits | None = None,
    damage: Count | None = None,
) -> Reply | None:
    """Record a hit. On an envelope, burst and flame do the damage rolled; others, 1 a die."""
    if target == "propeller":
        require(propeller and damage is not None, "Say which propeller, and the damage (W20).")
        _hit_propeller(ship, table, propeller or 0, damage or 0)
        return None
    burns = BURNS_HYDROGEN if ship.gas == "hydrogen" else ()
    points = envelope.harm(weapon, damage_dice, damage, envelope.FULL_DAMAGE + burns)
    ship.envelope_dp = max(ship.envelope_dp - points, 0)
    moment = "Hit!" if points else None
    table.tell(
        events.HIT,
        ship,
        target=target,
        amount=points,
        effect="envelope_damaged",
        dp_left=ship.envelope_dp,
        moment=moment,
    )
    if not ship.envelope_dp:
        _wreck(ship, table, "envelope")
    if weapon not in burns:
        return None
    table.tell(events.FIRE_RISKED, ship, modifier=HYDROGEN_FIRE_MODIFIER)
    return {"fire_modifier": HYDROGEN_FIRE_MODIFIER}


def _hit_propeller(ship: Airship, table: Table, number: int, damage: int) -> None:
    dp = list(ship.propeller_dp)
    require(dp[number - 1], f"Propeller {number} of {ship.name} is already gone.")
    left = dp[number - 1] = max(dp[number - 1] - damage, 0)
    ship.propeller_dp = dp[0], dp[1], dp[2], dp[3]
    table.tell(
        events.HIT,
        ship,
        target="propeller",
        amount=damage,
        effect="propeller_damaged" if left else "propeller_lost",
        dp_left=left,
        propeller=number,
    )


def _wreck(ship: Airship, table: Table, cause: str, moment: str = "Going down!") -> None:
    ship.wrecked, ship.speed, ship.spinning = True, 0, None
    ship.hold()
    table.tell(events.WRECKED, ship, cause=cause, falling=ship.aloft, moment=moment)


@verbs.command(referee=True, wrecks_too=True)
def ignite(ship: Airship, table: Table) -> None:
    """The players' roll has set the hydrogen alight (W22)."""
    require(ship.gas == "hydrogen", f"{ship.name} is filled with helium, which does not burn.")
    require(ship.can_move, f"{ship.name} is wrecked.")
    require(not ship.burning, f"{ship.name} is already burning.")
    ship.burning = True
    table.tell(events.CAUGHT_FIRE, ship, moment="Fire!")


@verbs.command(referee=True, wrecks_too=True)
def extinguish(ship: Airship, table: Table, *, portable: bool = False) -> None:
    """The players' roll has put the fire out (W22)."""
    require(ship.burning, f"{ship.name} is not burning.")
    require(not portable, "A portable extinguisher cannot put out an envelope (W22).")
    ship.burning = False
    table.tell(events.FIRE_PUT_OUT, ship)


def burn(ship: Airship, table: Table) -> None:
    why = f"it explodes on {EXPLODES_ON} or less"
    if ship.burning and table.roll(ship, "explosion", D6, why=why) <= EXPLODES_ON:
        ship.altitude, ship.crew, ship.envelope_dp, ship.burning = 0, 0, 0, False
        _wreck(ship, table, "explosion", "Explosion!")


@verbs.command(referee=True)
def lose_control(
    ship: Airship,
    table: Table,
    *,
    side: Side | None = None,
    modifier: Annotated[int, Field(ge=-99, le=99)] = 0,
) -> None:
    """Roll on the crash table (W23)."""
    total = table.roll(ship, "crash", D6, why=f"the crash table, {modifier:+d}") + modifier
    table.tell(events.CONTROL_LOST, ship, total=total, stand_in=True)
    upset = next((upset for highest, upset in UPSETS.items() if total <= highest), None)
    if upset is None:
        _wreck(ship, table, "gondola")
        return
    if side is None:
        side = "left" if table.roll(ship, "side", D6, why="to the left on 1 to 3") <= 3 else "right"
    _suffer(ship, table, upset, side)


def _suffer(ship: Airship, table: Table, upset: Upset, side: Side) -> None:
    way = 1 if side == "right" else -1
    travel(ship, table, "slips", upset.drift, ship.heading + 90 * way)
    if upset.veer:
        ship.heading = round(ship.heading + upset.veer * way, 6) % 360
        table.tell(
            events.VEERED,
            ship,
            spinning=upset.spins,
            side=side,
            heading=ship.heading,
            moment="Upset!",
        )
    fly_to(ship, table, max(ship.altitude - upset.drop, 0))
    ship.can_fire &= upset.penalty is not None
    ship.fire_penalty = min(ship.fire_penalty, upset.penalty or 0)
    ship.next_fire_penalty = min(ship.next_fire_penalty, upset.next_penalty)
    if upset.spins:
        ship.spinning = side


def recover(ship: Airship, table: Table) -> None:
    """The start of a turn: last turn's penalties lapse, and a spin plays out."""
    ship.fire_penalty, ship.next_fire_penalty, ship.can_fire = ship.next_fire_penalty, 0, True
    side, ship.spinning = ship.spinning, None
    if side:
        _suffer(ship, table, _AFTER_A_SPIN, side)
