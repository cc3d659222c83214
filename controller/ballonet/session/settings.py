"""What the referee has set, apart from the game itself."""

from collections.abc import Collection, Sequence
from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from ballonet.reading import Model, Name
from ballonet.rig.calibration import Staging
from ballonet.rules.pose import CraftPose, Pose
from ballonet.rules.state import Bearing
from ballonet.session.scenario import Ceiling

_Side = Annotated[float, Field(ge=6, le=2400, json_schema_extra={"unit": "in"})]
_Names = Annotated[tuple[Name, ...], Field(max_length=32)]


class Settings(Model):
    model_config = ConfigDict(frozen=True)

    table_width: Annotated[_Side, Field(title="Table, west to east")] = 96
    table_depth: Annotated[_Side, Field(title="Table, south to north")] = 72
    north: Annotated[Bearing, Field(title="The game's north, on the pointer's dial")] = 0
    true_scale: Annotated[bool, Field(title="True scale: an inch is an inch")] = False
    own_dice: Annotated[bool, Field(title="Everyone rolls real dice")] = False
    #: Stands that are set by hand.
    manual: _Names = ()
    rest: Literal["fly", "park", "pack"] = "fly"

    # These last belong to one game.
    display_ceiling: Annotated[Ceiling, Field(title="Height at the top of a stand")] = 50
    #: Stand to craft. None keeps a stand empty.
    stands: dict[Name, Name | None] = Field(default={}, max_length=32)
    #: Craft whose players roll real dice.
    own_dice_craft: _Names = ()

    def on_table(self, craft: CraftPose) -> bool:
        return abs(craft.x) <= self.table_width / 2 and abs(craft.y) <= self.table_depth / 2

    def cast(self, stands: Sequence[str], craft: Collection[str]) -> "Settings":
        """Put craft that have no stand on the free ones. Models already hung stay put."""
        cast = {stand: name for stand, name in self.stands.items() if stand in stands}
        unused = [stand for stand in stands if stand not in cast]
        vacated = [stand for stand, name in cast.items() if name and name not in craft]
        waiting = [name for name in craft if name not in cast.values()]
        cast.update(zip([*vacated, *unused], waiting, strict=False))
        return self.model_copy(update={"stands": cast})

    def staging(self, pose: Pose) -> Staging:
        """A craft that has left the table has its stand parked."""
        return Staging(
            stands={stand: name for stand, name in self.stands.items() if name},
            parked=frozenset(craft.name for craft in pose.craft if not self.on_table(craft)),
            display_ceiling=self.display_ceiling,
            true_scale=self.true_scale,
            north_deg=self.north,
            manual=frozenset(self.manual),
            rest=self.rest,
        )


PER_GAME = {"display_ceiling", "stands", "own_dice_craft"}
