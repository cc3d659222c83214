"""What a game is played for, and how far it has got: G9 to G11."""

from typing import Annotated, Literal

from pydantic import Field

from ballonet.reading import Model, Name, find_name
from ballonet.rules.quantities import Altitude, Record, only_if

__all__ = ["Contest", "Goal"]

MAX_GOALS = 60

When = Literal["bomb", "reach", "land", "sight", "wreck", "survive", "nearest"]
Points = Annotated[int, Field(ge=-1000, le=1000)]
Turns = Annotated[
    Annotated[int, Field(ge=1, le=1000)] | None,
    Field(description="The game ends after this many. If blank, there is no limit."),
]
_Length = Annotated[float, Field(ge=6, le=2400, json_schema_extra={"unit": "in"})]


class TableSize(Model):
    width: Annotated[_Length, Field(title="Table, west to east")] = 96
    depth: Annotated[_Length, Field(title="Table, south to north")] = 72

    def holds(self, x: float, y: float) -> bool:
        return abs(x) <= self.width / 2 and abs(y) <= self.depth / 2


class Goal(Model):
    when: When
    at: Annotated[
        Name | None, Field(description="Something on the ground or, for a wreck, a craft.")
    ] = None
    side: Annotated[
        Name | None, Field(description="Only this side scores it. If blank, any side can.")
    ] = None
    points: Points = 1
    under: Annotated[
        Altitude | None, Field(title="From this height or lower"), only_if("when", "bomb")
    ] = None
    ends: Annotated[bool, Field(title="It ends the game")] = False

    @property
    def is_about_a_craft(self) -> bool:
        """Otherwise, its `at` is a feature."""
        return self.when in ("wreck", "survive")

    def is_open_to(self, side: str) -> bool:
        return self.side in (None, side)


class Contest(Record):
    goals: list[Goal] = Field(default_factory=list)
    turns: Turns = None
    #: None if the scenario gave none.
    table: TableSize | None = None
    #: Each goal that is met only once for a craft: its place in `goals`, and that craft.
    met: list[tuple[int, str]] = Field(default_factory=list)
    #: A gun's or a craft's name for each shot that it has fired this turn.
    fired: list[str] = Field(default_factory=list)
    #: By side, the points that the game's end gave. Playing on takes them back.
    closing_points: dict[str, int] = Field(default_factory=dict)

    @property
    def size(self) -> TableSize:
        return self.table or TableSize()

    def follow_name(self, old: str, new: str, *, of_a_craft: bool) -> None:
        """What was kept under a piece's old name, however it was spelled, goes with the new one."""

        def follow(name: str) -> str:
            return new if find_name(name, [old]) else name

        for goal in self.goals:
            if goal.at and goal.is_about_a_craft == of_a_craft:
                goal.at = follow(goal.at)
        self.fired = [follow(name) for name in self.fired]
        if of_a_craft:
            self.met = [(number, follow(name)) for number, name in self.met]

    def open_goals(self, craft: str, side: str) -> list[Goal]:
        """Those that this craft may score for its side, and has not used up."""
        return [
            goal
            for number, goal in enumerate(self.goals)
            if goal.is_open_to(side)
            and (number, goal.at if goal.when == "wreck" else craft) not in self.met
        ]
