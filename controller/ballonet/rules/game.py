"""What a game supplies. docs/adding-a-game.md builds one."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, Literal

from pydantic import create_model

from ballonet.reading import Model
from ballonet.rules.engine_events import Vocabulary
from ballonet.rules.geometry import direction, inches
from ballonet.rules.ground import piloting
from ballonet.rules.ground.features import Feature
from ballonet.rules.ground.paths import Prospect
from ballonet.rules.ground.shots import Armament, Attack, LineOfFire, Ranging
from ballonet.rules.heights import HeightScale
from ballonet.rules.kinds import Kind
from ballonet.rules.pose import CraftPose
from ballonet.rules.prose import find_lengths, role_of
from ballonet.rules.shared_events import DESCENDED
from ballonet.rules.state import Autopilot, C, H, Setup, SideName, State, Wind, is_derived
from ballonet.rules.step import Step
from ballonet.rules.table import Table
from ballonet.rules.text import Text
from ballonet.rules.verbs import Verbs

__all__ = ["Action", "AnyGame", "Appraisal", "Game", "Panel", "Role", "Summary", "Workshop"]


#: "order": how the craft is to fly. "attack": fire given or taken, and dealing with it.
Role = Literal["order", "attack", "other"]


@dataclass(frozen=True)
class Action:
    """Something that a craft might do now. The engine offers it only if the rules allow it."""

    label: str
    do: str
    #: A whole command. Those in `ask` are the form's opening values.
    fields: Mapping[str, Any] = field(default_factory=dict)
    #: Fields to ask for. With none, the action is one button.
    ask: tuple[str, ...] = ()
    #: Values of the last field in `ask` that send the form in one tap.
    quick: Sequence[int] = ()
    #: The row of buttons that it belongs in. With none, it waits under "More".
    row: str | None = None
    #: It is the choice now in force.
    current: bool = False
    #: What it is for. The page's layout and the autopilot go by this.
    role: Role | None = None
    #: Its name in a URL. By default it is made from the command, such as `order-climb`.
    id: str = ""
    #: For a field in `ask` that is a choice: the only values that apply now.
    options: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    #: Why it is not offered now, though the rules would accept it.
    withheld: str = ""

    def __post_init__(self) -> None:
        if self.role is None:
            object.__setattr__(self, "role", role_of(self.row))
        if not self.id:
            object.__setattr__(self, "id", self._derived_id())

    def _derived_id(self) -> str:
        """It leaves out the label and a form's opening values, which change in play."""
        words = [self.do]
        for name, value in self.fields.items():
            if name in self.ask:
                continue
            if name != self.do:
                words.append(name)
            words.append(f"{value:g}" if isinstance(value, float) else str(value))
        if self.ask:
            words += ["ask", *self.ask]
        return "-".join(words)


@dataclass(frozen=True)
class Summary:
    """A craft, in words."""

    #: What the wind showing means for it.
    wind: str = ""
    facts: Sequence[str] = ()
    #: What is easy to forget.
    reminders: Sequence[str] = ()
    record_sheet: Sequence[str] = ()


@dataclass(frozen=True)
class Panel:
    """Part of a reference card: sentences, a table whose first row is its heading, or both."""

    title: str
    notes: Sequence[str] = ()
    rows: Sequence[Sequence[object]] = ()
    wide: bool = False


@dataclass(frozen=True)
class Appraisal:
    figures: Mapping[str, str]
    #: Each limit that the design breaks.
    faults: Sequence[str]
    #: The set-up fields that fly it.
    setup: Mapping[str, Any]


@dataclass(frozen=True)
class Workshop:
    """A designer for craft. The page makes its form from `design`, which has a `name`."""

    design: type[Model]
    appraise: Callable[[Any], Appraisal]


class Game(ABC, Generic[H, C]):
    """One rule set. Every method that is not abstract has a default, and most do nothing."""

    title: str
    credit: str
    house: type[H]
    setup: type[Setup]
    #: The class of its craft, or a union of them.
    craft: Any
    verbs: Verbs
    #: The kinds of event that it tells, besides the shared ones.
    event_kinds: Iterable[Kind] = ()
    #: Opening values for the form that adds a craft.
    sample_setup: Mapping[str, Any] = {}
    #: Opening values for the scenario editor, for a game whose house rules a club writes itself.
    sample_scenario: Mapping[str, Any] = {}
    workshop: Workshop | None = None
    #: The wind speed that takes the gauge to its end, and the unit of that speed.
    gale: float = 35
    wind_unit: str = "mph"
    #: What a gun on the ground may be. A gun is "artillery" unless it says otherwise.
    gun_weapons: Sequence[str] = ("artillery",)
    #: The parts of a craft that `fire` may aim at.
    fire_targets: Sequence[str] = ("envelope",)
    #: How the labels of its welcome `risks` begin. Any other is shown as a danger.
    hopes: tuple[str, ...] = ()

    @cached_property
    def state(self) -> type[State[H, C]]:
        generic: Any = State
        model: type[State[H, C]] = generic[self.house, self.craft]
        return model

    @cached_property
    def whole_setup(self) -> type[Setup]:
        """Its `setup`, with the fields that the engine sets on every craft that it launches."""
        shared = {"side": (SideName, None), "autopilot": (Autopilot, False)}
        added: dict[str, Any] = {
            n: f for n, f in shared.items() if n not in self.setup.model_fields
        }
        return create_model(
            self.setup.__name__, __base__=self.setup, __doc__=self.setup.__doc__, **added
        )

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.event_kinds, self.describe_wind)

    @abstractmethod
    def launch(self, setup: Any, table: Table[H]) -> C:
        """A new craft, or a refusal."""

    @abstractmethod
    def move(self, craft: C, table: Table[H], /) -> None:
        """One move, under the wind showing."""

    @abstractmethod
    def actions(self, craft: C, table: Table[H]) -> Iterable[Action]:
        """Everything that the craft might do. Those that a handler would refuse are dropped."""

    def open_wind(self, table: Table[H]) -> None:
        """Roll the opening wind."""

    def change_wind(self, table: Table[H]) -> None:
        """Roll a later turn's wind."""

    def wind_speeds(self) -> Sequence[int] | None:
        """The only speeds that these rules play, for the wind's form to offer. None is any."""
        return None

    def check_wind(self, wind: Wind) -> None:
        """Refuse a wind that these rules cannot play."""

    def work_free(self, craft: C, table: Table[H]) -> None:
        """What a stuck craft does in place of its move."""

    def end_turn(self, craft: C, table: Table[H]) -> None:
        """The checks after every craft has moved."""

    def start_turn(self, craft: C, table: Table[H], last_wind: Wind) -> None:
        """The checks after the new wind is rolled."""

    def settle(self, craft: C, table: Table[H], /) -> None:
        """Work out the derived fields. Called after every change."""

    def overridden(self, craft: C, table: Table[H], fields: set[str]) -> None:
        """Bring the bookkeeping into line with fields that the referee has just set.

        By default, a craft that he wrecks drops to the ground, unless he gave it a height too, or
        it still has moves in which to fall.
        """
        is_new_wreck = "wrecked" in fields and craft.wrecked and not craft.can_move
        height_is_free = "altitude" not in fields and not is_derived(type(craft), "altitude")
        if is_new_wreck and height_is_free and craft.altitude:
            table.tell(DESCENDED, craft, distance=craft.altitude, altitude=0)
            craft.altitude = 0

    def adjustable(self, craft: C, table: Table[H]) -> Iterable[str] | None:
        """The fields that the referee's form shows for this craft. None is all that are stored."""
        return None

    def house_changed(self, craft: C, table: Table[H], before: H) -> None:
        """Keep the craft exactly as damaged as it was under the earlier house rules."""

    def risks(self, craft: C, table: Table[H]) -> Mapping[str, float]:
        """Chances in the coming move, by what follows "15% to …". See `odds.chances`.

        It is asked only of a craft that has a move left this turn, and is not stuck.
        """
        return {}

    def later_risks(self, craft: C, table: Table[H]) -> Mapping[str, float]:
        """Chances in the checks that end this turn and start the next, for wrecks too."""
        return {}

    def pose(self, craft: C, table: Table[H]) -> CraftPose:
        return CraftPose(craft.name, craft.altitude, craft.x, craft.y, wrecked=craft.wrecked)

    def summary(self, craft: C, table: Table[H]) -> Summary:
        return Summary()

    def describe_wind(self, wind: Wind) -> str:
        if not wind.speed:
            return "calm"
        written = f"{wind.speed:g} {self.wind_unit}"
        speed = inches(wind.speed) if self.wind_unit == "in" else find_lengths(written)
        return Text(speed, f" to the {direction(wind.toward)}")

    def reference(self, house: H) -> Iterable[Panel]:
        """The reference card, from the tables and house rules in force."""
        return ()

    def height_scale(self, house: H) -> HeightScale | None:
        """How the pages word heights. With None, it is in inches or centimetres."""
        return None

    def uses_map(self, table: Table[H]) -> bool:
        """Whether the pages draw the map even when there is nothing on the ground."""
        return True

    def uses_wind(self, table: Table[H]) -> bool:
        """Whether the pages draw the compass."""
        return True

    # Secret orders: docs/rules/freeplay.md.

    def secret_commands(self, house: H) -> Collection[str]:
        """The commands that only their seat and the referee see, until the turn is played."""
        return ()

    def as_others_see(self, craft: C) -> C:
        """The craft as it would be if it had been given no secret command this turn."""
        return craft

    # The ground, and winning: docs/rules/ground.md.

    def stand_on_the_map(self, craft: C, table: Table[H], /) -> None:
        """Stand a craft that has just been set up on whatever the map has under it."""

    def range_along(self, line: LineOfFire, table: Table[H]) -> Ranging:
        """G5. By default it is the straight line between them, and anything can bear."""
        return Ranging(round(math.hypot(line.distance, line.height), 2))

    def armament(self, craft: C) -> Armament | None:
        """The guns that it can work now, for `fire`."""
        return None

    def spend_shot(self, craft: C, table: Table[H]) -> None:
        """What firing one of its guns costs it."""

    def computer_fires(self, craft: C, table: Table[H]) -> bool:
        """Whether the computer would pay what its next shot costs."""
        return True

    def take_fire(self, craft: C, table: Table[H], attack: Attack, /) -> None:
        """The damage of one attack, which may have no hits (G7)."""

    def can_bomb(self, craft: C) -> bool:
        return False

    def feature_renamed(self, craft: C, old: str, new: str) -> None:
        """Follow it, if the craft keeps a feature's name, as for a bombing run."""

    def sees(self, craft: C, table: Table[H], feature: Feature, /) -> bool:
        """For `sight` goals."""
        return craft.aloft and craft.has_hands

    def can_fly_on(self, craft: C) -> bool:
        """A game with goals ends when no craft can (G11)."""
        return craft.can_move

    def prospects(self, craft: C, table: Table[H], /) -> Sequence[Prospect]:
        """The ways that its coming move may go, as things stand, for the map to draw."""
        return ()

    def pilot(self, craft: C, table: Table[H], /) -> Iterable[Step]:
        """The computer's commands for this craft, before the turn's moves (G12).

        The table has no dice, and nothing here may be changed. Each command is given as it is
        yielded, so the next sees its result. One that the rules refuse is passed over.
        By default it works from the craft's own `actions`.
        """
        return piloting.from_its_actions(self, craft, table)


AnyGame = Game[Any, Any]
