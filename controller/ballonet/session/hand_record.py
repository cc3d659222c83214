"""What is stored about the stands that hands move. Nothing senses them: people tick them off."""

from collections.abc import Collection, Mapping
from typing import Annotated, Self

from pydantic import ConfigDict, Field

from ballonet.rules.pose import CraftPose, Pose
from ballonet.rules.state import Record
from ballonet.session import matching
from ballonet.session.settings import Point

#: As for a stand's travel in the rig file.
RodMm = Annotated[float, Field(ge=50, le=3000)]


class Tick(Record):
    """How a craft's stand was left, when someone last said that it was right."""

    model_config = ConfigDict(frozen=True)

    #: None is a hand stand that the rig file does not list.
    stand: str | None = None
    #: None is unknown, or a height that a motor sets.
    mm: float | None = None
    #: Where it was before, so that a slip of the thumb can be taken back.
    from_mm: float | None = None
    #: The craft's, to tell whether it has changed since.
    altitude: float | None = None
    #: Where it stands on the table. None is unknown.
    place: Point | None = None
    #: It was slid there, from this place if that was known.
    slid: bool = False
    from_place: Point | None = None
    #: The craft's place, which differs from its stand's if it leans past the table's edge.
    craft_place: Point | None = None
    turn: int | None = None

    def with_height_unknown(self) -> Self:
        return self.model_copy(update={"mm": None, "from_mm": None})

    def with_place_unknown(self) -> Self:
        return self.model_copy(update={"place": None, "slid": False})

    def if_left_behind(self, craft: CraftPose) -> Self:
        """With whatever its craft has changed since made unknown."""
        tick = self if self.altitude == craft.altitude else self.with_height_unknown()
        return tick if self.craft_place == (craft.x, craft.y) else tick.with_place_unknown()

    def taken_back(self) -> "Tick":
        altitude = self.altitude if self.from_mm == self.mm else None
        place, craft_place = (
            (self.from_place, None) if self.slid else (self.place, self.craft_place)
        )
        return Tick(
            stand=self.stand,
            mm=self.from_mm,
            altitude=altitude,
            place=place,
            craft_place=craft_place,
        )


class HandRecord(Record):
    model_config = ConfigDict(frozen=True)

    #: The referee has said what stands he has, so he is not asked again.
    answered: bool = False
    #: How far the hand stands rise, if the rig file does not list them.
    rod_mm: RodMm | None = None
    #: By craft, for the game on the table.
    ticks: dict[str, Tick] = {}  # noqa: RUF012

    def with_ticks(self, ticks: Mapping[str, Tick]) -> Self:
        return self.model_copy(update={"ticks": dict(ticks)})

    def after(self, old: Pose, new: Pose, *, turn_played: bool) -> Self:
        """After a command.

        People often set a stand and do not tick it. So one that is still on the list when a turn
        is played is at an unknown height or place, and stays listed even if its craft comes back.
        """
        ticks = dict(self.ticks)
        for craft in old.craft:
            if turn_played and craft.name in ticks:
                ticks[craft.name] = ticks[craft.name].if_left_behind(craft)
        before, now = [craft.name for craft in old.craft], [craft.name for craft in new.craft]
        if len(before) == len(now):
            for new_name, old_name in matching.renamed(before, now).items():
                if old_name in ticks:
                    ticks[new_name] = ticks.pop(old_name)
        return self.with_ticks(ticks)

    def after_dragging(self, craft: CraftPose) -> Self:
        """The map has followed the model, so its stand is where the map now has it."""
        if craft.name not in self.ticks:
            return self
        place = craft.x, craft.y
        there = {"place": place, "craft_place": place, "slid": False}
        return self.with_ticks(
            self.ticks | {craft.name: self.ticks[craft.name].model_copy(update=there)}
        )

    def on_stands(self, stands: Mapping[str, str | None], manual: Collection[str]) -> Self:
        """Forget the heights that a motor has taken over, or that were set on another stand.

        `stands` has each craft's stand, and `manual` the stands that hands move.
        """
        ticks = {}
        for craft, tick in self.ticks.items():
            driven = tick.stand is not None and tick.stand not in manual
            if stands.get(craft, tick.stand) == tick.stand:
                ticks[craft] = tick.with_height_unknown() if driven else tick
        return self.with_ticks(ticks)
