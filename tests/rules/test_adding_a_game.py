"""The tutorial's game and the first release's, each made a built-in game."""

import sys
import types
from pathlib import Path

import pytest

from ballonet import games
from ballonet.session import playback
from ballonet.session.scenario import read_scenario
from tests.support.plug_ins import FIRST_FLIGHT, KITES

WITH_SENTENCES = Path(__file__).with_name("kites_with_sentences.py").read_text()


@pytest.mark.parametrize("first_line", ["", "from __future__ import annotations\n"])
@pytest.mark.parametrize("code", [KITES, WITH_SENTENCES], ids=["events", "sentences"])
def test_the_example_plays_and_reaches_the_page(monkeypatch, table, first_line, code):
    module = types.ModuleType("ballonet.games.kites")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    exec(first_line + code, vars(module))
    monkeypatch.setattr(games, "NAMES", [*games.NAMES, "kites"])
    scenario = read_scenario(FIRST_FLIGHT.encode(), "example")
    assert [step.misses for step in playback.play(scenario, "example")] == [[]] * 4

    table.session.new_game(scenario)
    table.do("pay_out", craft="Dragon", line=12)
    page = table.referee.get("/").text
    assert "Pay out…" in page
    assert "<b>33%</b> to dive" in page
    assert table.stands[0].target_mm == 304.8
