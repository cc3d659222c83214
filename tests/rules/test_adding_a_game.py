"""The example in docs/adding-a-game.md, run as it stands."""

import re
import sys
import types
from pathlib import Path

from ballonet import games
from ballonet.session import playback
from ballonet.session.scenario import read_scenario

PAGE = (Path(__file__).parents[2] / "docs/adding-a-game.md").read_text()


def test_the_example_plays_and_reaches_the_page(monkeypatch, table):
    code, scenario = (
        re.search(rf"```{kind}\n(.*?)```", PAGE, re.DOTALL)[1] for kind in ("python", "toml")
    )
    module = types.ModuleType("ballonet.games.kites")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    exec(code, vars(module))
    monkeypatch.setattr(games, "NAMES", [*games.NAMES, "kites"])
    scenario = read_scenario(scenario.encode(), "example")
    assert [step.misses for step in playback.play(scenario, "example")] == [[]] * 4

    table.session.new_game(scenario)
    table.do("pay_out", craft="Dragon", line=12)
    page = table.referee.get("/").text
    assert "Pay out…" in page
    assert "<b>33%</b> to dive" in page
    assert table.stands[0].target_mm == 304.8
