"""A game for a test to play. Commands go to craft A, and dice are named as A's or the wind's."""

from pathlib import Path

import pytest

from ballonet.errors import Rejected
from ballonet.journal import Journal
from ballonet.rules.engine import TABLE_WIDE
from ballonet.rules.step import read_step
from ballonet.session import library
from ballonet.session.match import Match
from ballonet.session.scenario import Scenario, open_scenario

_PLAIN = Path(__file__).with_name("scenarios")


def shipped_scenario(name, seed=1, **changes):
    return Scenario(**dict(library.built_in()[name]) | {"seed": seed} | changes)


def ready_scenario(name, seed=1, **changes):
    """Craft with no ground, goals or ending, which stay the same when a shipped game is tuned."""
    path = _PLAIN / f"{name}.toml"
    plain = open_scenario(str(path)) if path.exists() else library.built_in()[name]
    return Scenario(**dict(plain) | {"seed": seed} | changes)


class Play:
    def __init__(
        self, rules, wind=(90, 0), house=None, opening=None, others=(), layout=None, **setup
    ):
        scenario = Scenario(
            rules=rules,
            seed=1,
            house={"steady_wind": True} | (house or {}),
            wind=dict(zip(("toward", "speed"), wind, strict=True)) if wind else None,
            dice=opening or {},
            craft=[{"name": "A", **setup}, *others],
            **layout or {},
        )
        self.match = Match.start(Journal(), scenario)

    def __del__(self):
        if hasattr(self, "match"):
            self.match.journal.close()

    @property
    def a(self):
        return self.match.state.craft["A"]

    @property
    def wind(self):
        return self.match.state.wind.toward, self.match.state.wind.speed

    @property
    def rolled(self):
        """The names of the latest command's rolls."""
        return [name.removeprefix("A.") for name in self.match.last.event["answers"]]

    @property
    def odds(self):
        return self.match.briefing("A").odds

    def has(self, **fields):
        for name, value in fields.items():
            assert getattr(self.a, name) == pytest.approx(value), name
        return self

    def do(self, do, dice=None, **fields):
        named = {
            n if n.startswith("wind") or "." in n else f"A.{n}": f for n, f in (dice or {}).items()
        }
        craft = {} if do in TABLE_WIDE else {"craft": "A"}
        self.match = self.match.play(read_step({"do": do, **craft, **fields, "dice": named}))
        return self

    def ask(self, do, dice=None, **fields):
        return self.do(do, dice, **fields).match.reply

    def order(self, order, dice=None, **fields):
        return self.do("order", dice, order=order, **fields)

    def turn(self, times=1, **dice):
        for _ in range(times):
            self.do("next_turn", dice)
        return self

    def adjust(self, **fields):
        return self.do("adjust", set=fields)

    def refuses(self, reason, do, dice=None, **fields):
        before = self.match.state.model_dump()
        with pytest.raises(Rejected, match=reason):
            self.do(do, dice, **fields)
        assert self.match.state.model_dump() == before
        assert self.match.journal.recent(self.match.last.game, 1)[0].id == self.match.last.id
        return self
