"""The shipped scenarios are games, and a simulation plays them as the table would."""

import re

import pytest

from ballonet.session import library, simulation
from ballonet.session.match import opening
from tests.support.contests import turns_of

GAMES = {
    name: s for name, s in library.built_in().items() if name not in ("open-sky", "flight-levels")
}


@pytest.mark.parametrize("name", GAMES)
def test_a_shipped_scenario_is_a_short_game_for_two_sides_or_more(name):
    state = opening(GAMES[name]).state
    assert min(len(state.ground), len(state.contest.goals), len(state.score)) >= 2
    assert 8 <= state.contest.turns <= 15
    assert len(re.findall(r"[.!?](?: |$)", GAMES[name].briefing.strip())) == 2


@pytest.mark.parametrize("name", GAMES)
def test_a_simulated_game_ends_as_the_same_game_does_on_the_table(name):
    state = list(turns_of(GAMES[name], "1"))[-1].state
    result = simulation.play_game(GAMES[name], "1")
    assert (result.score, result.turns) == (state.score, state.turn)
    assert list(result.winners) == state.winners
