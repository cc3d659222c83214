"""The state, set-up and house rules of balloons and airships."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from ballonet.rules import state, table
from ballonet.rules.flight import Aiming
from ballonet.rules.state import DERIVED, HIDDEN, Bearing, Count, ruling

CEILING = 50
SLOWEST, FASTEST = -2, 6

Load = Literal["small_arms", "bombs", "machine_guns"]
Weapon = Literal["small_arms", "machine_gun", "artillery"]
Health = Literal["fit", "wounded", "dead"]
Throttle = Annotated[int, Field(ge=SLOWEST, le=FASTEST)]


class House(state.House):
    any_double_sticks: Annotated[
        bool,
        ruling("Any double on a snag leaves the craft stuck, not only one that does no harm (S9)."),
    ] = False


class Setup(state.Setup):
    kind: Literal["balloon", "airship"] = "balloon"
    crew: int = Field(default=4, ge=0, le=9)
    load: Load = "small_arms"
    tethered: bool = False
    heading: Bearing = 0
    throttle: Throttle = 0
    guns: int = Field(default=2, ge=1, le=2, title="Machine guns, if carried")


class Craft(Aiming):
    envelope_limit: ClassVar[int]
    gondola_limit: ClassVar[int]
    #: Bombing attacks for the game, by set-up crew. The largest crew here is the most it carries.
    attacks: ClassVar[dict[int, int]]

    crew: int = Field(default=4, ge=0, le=9)
    load: Load = "small_arms"
    envelope_hits: int = Field(default=0, ge=0, le=200)
    gondola_hits: Count = 0
    bombs: Count = 0
    stuck: bool = False
    tethered: bool = False
    bombed: Annotated[bool, HIDDEN] = False


class Balloon(Craft):
    envelope_limit, gondola_limit = 12, 8
    attacks = {4: 4, 3: 5, 2: 7, 1: 15, 0: 0}  # noqa: RUF012

    kind: Annotated[Literal["balloon"], DERIVED] = "balloon"


class Airship(Craft):
    envelope_limit, gondola_limit = 20, 15
    attacks = {6: 4, 5: 5, 4: 6, 3: 8, 2: 12, 1: 25, 0: 0}  # noqa: RUF012

    kind: Annotated[Literal["airship"], DERIVED] = "airship"
    tethered: Annotated[bool, DERIVED] = False
    heading: Bearing = 0
    throttle: Throttle = 0
    speed_dice: Annotated[int, DERIVED] = 0
    turn_allowance: float = Field(default=0, ge=0)
    pilot: Health = "fit"
    engineer: Health = "fit"
    engines: Literal["running", "failing", "stopped"] = "running"
    guns: int = Field(default=0, ge=0, le=2)
    guns_fired: Annotated[Count, HIDDEN] = 0
    throttle_was: Annotated[Throttle, HIDDEN] = 0
    #: The wounded pilot has changed the helm this turn.
    helmed: Annotated[bool, HIDDEN] = False
    restart_tried: Annotated[bool, HIDDEN] = False
    broke_up: Annotated[bool, HIDDEN] = False
    #: How often each rising risk has been run.
    pilot_strains: Annotated[Count, HIDDEN] = 0
    engineer_strains: Annotated[Count, HIDDEN] = 0
    engine_checks: Annotated[Count, HIDDEN] = 0


Table = table.Table[House]
