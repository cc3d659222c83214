"""Kites, spoiled in one way each: by the check that must fail, the code to add and its words."""

PREAMBLE = """
from itertools import count
from typing import Any
from ballonet.rules.game import Summary
from ballonet.rules.step import Step
sound_move, sound_actions = Kites.move, Kites.actions

def button(do, **fields):
    def actions(self, kite, table):
        yield from sound_actions(self, kite, table)
        yield Action(do, do, fields, row="Line", role="order")
    Kites.actions = actions

def hook(function):
    setattr(Kites, function.__name__, function)

def craft(kind):
    Kites.craft = kind
    Kites.launch = lambda self, setup, table: kind(**dict(setup))
"""

_A_COUNTER_OUTSIDE = """
turns = count()
@hook
def end_turn(self, kite, table):
    kite.dives = next(turns) % 1000
"""
_A_TUPLE_OF_NO_TYPE = """
@craft
class Tailed(Kite):
    tail: Any = None
@hook
def end_turn(self, kite, table):
    kite.tail = (1, 2)
"""

FAULTS = [
    (
        "crashes",
        """
@hook
def end_turn(self, kite, table):
    assert kite.altitude < 10, "too high"
""",
        "in end_turn",
    ),
    ("crashes", "Kites.summary = lambda *_: 1 / 0", "ZeroDivisionError"),
    ("undo", _A_TUPLE_OF_NO_TYPE, "craft.Dragon.tail is [1, 2] in place of (1, 2)"),
    ("undo", _A_COUNTER_OUTSIDE, "undone and given again"),
    ("replay", _A_COUNTER_OUTSIDE, "craft.Dragon.dives"),
    (
        "replay",
        """
turns = count()
Kites.end_turn = lambda self, kite, table: table.say(kite, f"flaps {next(turns)} times.")
""",
        "event.",
    ),
    ("stored", _A_TUPLE_OF_NO_TYPE, "loads as another"),
    ("export", _A_COUNTER_OUTSIDE, "plays back as another"),
    (
        "real-dice",
        """
@hook
def move(self, kite, table):
    try:
        sound_move(self, kite, table)
    except Exception:
        pass
""",
        "waits for a player's dice",
    ),
    (
        "hidden-state",
        """
@craft
class Tiring(Kite):
    _turns: int = 0
@hook
def end_turn(self, kite, table):
    kite._turns += 1
    kite.dives += kite._turns
""",
        "A private attribute",
    ),
    ("odds", "Kites.risks = lambda *_: {'dive': 33}", '33 to "dive"'),
    (
        "odds",
        """
@craft
class Logged(Kite):
    heights: list[float] = []
@hook
def move(self, kite, table):
    kite.heights.append(kite.altitude)
""",
        "`risks` changes the game: craft.Dragon.heights",
    ),
    (
        "odds-shared",
        """
@hook
def risks(self, kite, table):
    dive = {"dive": lambda after: after.dives > kite.dives}
    return chances(kite, table, self.move, dive, decided_by=(table.house.dives_on,))
""",
        "craft.altitude",
    ),
    (
        "odds-shared",
        """
def stay_up(kite, table):
    table.roll(kite, "gust", D6, why="a gust")
@hook
def risks(self, kite, table):
    return chances(kite, table, stay_up, {"fly": lambda k: k.aloft}, regardless={"altitude"})
Kites.actions = lambda *_: [Action("Pay out", "pay_out", {"line": 5}, row="Line")]
""",
        "`regardless` names a field that matters",
    ),
    (
        "odds-true",
        """
sound_risks = Kites.risks
Kites.risks = lambda *given: {"dive": sound_risks(*given)["dive"] * 1.5}
""",
        '50.0% to "dive"',
    ),
    (
        "cards",
        """
@hook
def summary(self, kite, table):
    kite.dives += 1
    return Summary()
""",
        "`summary` changes the game",
    ),
    (
        "cards",
        "looks = count()\nKites.summary = lambda *_: Summary(wind=str(next(looks)))",
        "two answers",
    ),
    ("offers", "button('pay_in')", "can never be offered"),
    ("offers", "button('pay_out', yards=1)", "the field yards"),
    (
        "offers",
        """
@verbs.command()
def tangle(kite: Kite, table: Table[House]) -> None:
    require(len(table.craft) == 1, "The sky is too full.")
button("tangle")
""",
        "offered, and then refused: The sky is too full.",
    ),
    (
        "offers",
        """
@verbs.question
def look(kite: Kite, table: Table[House]) -> None:
    kite.dives += 1
button("look")
""",
        "A question changes the game",
    ),
    (
        "refuse-first",
        """
@verbs.command()
def tug(kite: Kite, table: Table[House]) -> None:
    require(table.roll(kite, "tug", D6, why="a tug") > 4, "It slips.")
button("tug")
""",
        ".tug, and is then refused",
    ),
    ("pilot", "Kites.pilot = lambda *_: [Step('pay_out', fields={'yards': 1})]", "yards"),
    (
        "pilot",
        "Kites.pilot = lambda self, kite, table: [] * table.roll(kite, 'whim', D6, why='a whim')",
        "It has no dice",
    ),
    (
        "pilot",
        """
@hook
def pilot(self, kite, table):
    kite.altitude = 30
    return []
""",
        "`pilot` changes the game itself",
    ),
    (
        "pilot",
        """
@verbs.command(referee=True)
def cut(kite: Kite, table: Table[House]) -> None:
    pass
Kites.pilot = lambda *_: [Step("cut")]
""",
        "the referee's to give",
    ),
    ("secrets", "Kites.secret_commands = lambda *_: ['pay_out']", "altitude is 5.0"),
    (
        "early-move",
        """
@hook
def end_turn(self, kite, table):
    kite.dives += f"{kite.name}.gust" in table.answers
""",
        "if a craft moves early",
    ),
    ("early-move", "Kites.later_risks = Kites.risks", "foresee another move"),
    (
        "wrecks",
        """
@hook
def end_turn(self, kite, table):
    kite.altitude += 1
""",
        "is wrecked, and flies on",
    ),
    (
        "wrecks",
        """
@verbs.command(wrecks_too=True)
def loop(kite: Kite, table: Table[House]) -> None:
    pass
button("loop")
""",
        'takes the order "loop"',
    ),
    ("ground", "Kites.move = lambda self, kite, table: kite.shift(1, 90)", "without taking off"),
    (
        "stuck",
        """
@craft
class Snagging(Kite):
    in_a_tree: bool = False
    @property
    def is_stuck(self):
        return self.in_a_tree
""",
        "needs=[FREE]",
    ),
    (
        "no-crew",
        "Kites.launch = lambda self, setup, table: Kite(**dict(setup), crew=1)",
        "needs=[HANDS]",
    ),
    (
        "house-rules",
        """
Kites.launch = lambda self, setup, table: Kite(**dict(setup), dives=1)
@hook
def pose(self, kite, table):
    health = max(1 - kite.dives / max(table.house.dives_on, 1), 0)
    return replace(Game.pose(self, kite, table), health=health)
""",
        "health is 0.75 in place of 0.5",
    ),
]
