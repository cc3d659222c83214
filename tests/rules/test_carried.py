"""What is carried from one match to the next is always what would be worked out afresh."""

import pickle
import random
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import replace
from types import SimpleNamespace

import pytest
from pydantic import PrivateAttr

from ballonet import games
from ballonet.errors import Rejected, require
from ballonet.journal import Journal
from ballonet.rules import odds, state
from ballonet.rules.flight import fly_to
from ballonet.rules.game import Action, Game, Summary
from ballonet.rules.kinds import Kinds
from ballonet.rules.offers import Briefing
from ballonet.rules.shared_events import ROSE
from ballonet.rules.step import Step
from ballonet.rules.table import Table
from ballonet.rules.verbs import Verbs
from ballonet.session import library
from ballonet.session.match import Match
from ballonet.session.rows import lines_of
from ballonet.session.scenario import Scenario
from tests.support.games import Play, ready_scenario


class House(state.House):
    perches: dict[str, int] = {"low": 1, "high": 2}  # noqa: RUF012


class Bird(state.Craft):
    twigs: list[list[int]] = [[]]  # noqa: RUF012


verbs, kinds = Verbs(), Kinds()
kinds.extend(ROSE, "{craft} flaps up.")


@verbs.command()
def flap(bird: Bird, table: Table[House], *, to: state.Inches) -> None:
    fly_to(bird, table, to)
    require(table.log, "It is there already.")


@verbs.command()
def sing(bird: Bird, table: Table[House]) -> None:
    require(bird.name != "Lark" or table.turn % 2, "Not on an even turn.")


@verbs.command()
def gather(bird: Bird, table: Table[House], *, twigs: list[int]) -> None:
    bird.twigs[0].append(twigs.pop())
    require(len(bird.twigs[0]) == 1, "Its beak is full.")


class Birds(Game[House, Bird]):
    """Each bird looks at a different thing, from a different hook."""

    title = credit = "Birds"
    house, setup, craft, verbs = House, state.Setup, Bird, verbs
    event_kinds = kinds

    def launch(self, setup, table):
        return Bird(**dict(setup))

    def move(self, bird, table):
        pass

    def summary(self, bird, table):
        if bird.name == "Owl":
            return Summary(facts=[f"{name} {c.altitude}" for name, c in table.craft.items()])
        return Summary(wind=str(table.wind.speed) if bird.name == "Gull" else "")

    def risks(self, bird, table):
        def join(joiner, trial):
            joiner.altitude = max(other.altitude for other in trial.craft.values())

        if bird.name != "Rook":
            return {}
        return {"be mobbed": odds.foresee(bird, table, join).altitude / 100}

    def actions(self, bird, table) -> Iterator[Action]:
        for perch, height in table.house.perches.items():
            yield Action(perch, "flap", {"to": height})
        yield Action("Sing", "sing")
        yield Action("Gather", "gather", {"twigs": [1]})
        yield Action("Gather another", "gather", {"twigs": [2]})
        if bird.name == "Hawk":
            for other in table.craft.values():
                yield Action(f"Chase {other.name}", "flap", {"to": other.altitude})


@pytest.fixture
def journal():
    with closing(Journal()) as opened:
        yield opened


@pytest.fixture
def birds(monkeypatch):
    game = Birds()
    monkeypatch.setattr(games, "load", lambda name: game)
    names = "Wren", "Owl", "Gull", "Rook", "Hawk", "Lark"
    return Scenario(rules="freeplay", seed=1, craft=[{"name": name} for name in names])


def said(briefing):
    return briefing.summary, briefing.odds, briefing.offers


def labels(briefing):
    return [offer.action.label for offer in briefing.offers]


def random_step(match, luck):
    name = luck.choice(list(match.state.craft))
    rule, value = luck.choice(list(match.state.house.model_dump().items()))
    if isinstance(value, dict):
        value = dict(reversed(value.items()))
    elif isinstance(value, bool):
        value = not value
    changes = {"altitude": luck.randrange(20)}, {"envelope_hits": 3}, {"engineer": "wounded"}
    steps = [
        Step("next_turn"),
        Step("next_turn"),
        Step("undo"),
        Step("redo"),
        Step("set_wind", None, {"speed": luck.randrange(5)}),
        Step("set_house", None, {"set": {rule: value}}),
        Step("adjust", name, {"set": luck.choice(changes)}),
        Step("add_craft", None, match.scenario.craft[0] | {"name": "Guest"}),
        Step("remove_craft", "Guest"),
    ]
    offers = Briefing(match.game, match.state, name).offers
    if offers and luck.random() < 0.4:
        action = luck.choice(offers).action
        return Step(action.do, name, action.fields)
    return luck.choice(steps)


def play_and_compare(match, commands):
    """Returns how many briefings were carried over."""
    luck, carried = random.Random(1), 0
    for _ in range(commands):
        before = match
        with suppress(Rejected):
            match = match.play(random_step(match, luck))
        for name in match.state.craft:
            briefing, fresh = match.briefing(name), Briefing(match.game, match.state, name)
            assert (briefing.summary, briefing.odds) == (fresh.summary, fresh.odds)
            # A watcher's page leaves the offers for a later match to ask for.
            if luck.random() < 0.7:
                assert briefing.offers == fresh.offers
            if before.state is not match.state and name in before.state.craft:
                carried += briefing is before.briefing(name)
        for entry, lines in match.told[:2]:
            fresh_lines = lines_of(entry, match.game)
            assert lines == fresh_lines
            assert [line.event for line in lines] == [line.event for line in fresh_lines]
    return carried


@pytest.mark.parametrize("name", library.built_in())
def test_a_carried_briefing_equals_a_fresh_one(journal, name):
    assert play_and_compare(Match.start(journal, ready_scenario(name)), 40) > 0


def test_so_it_does_in_a_game_that_looks_at_other_craft(journal, birds):
    assert play_and_compare(Match.start(journal, birds), 200) > 0


@pytest.mark.parametrize(
    ("step", "renewed"),
    [
        (Step("flap", "Wren", {"to": 3}), {"Wren", "Owl", "Rook", "Hawk"}),
        (Step("set_wind", None, {"speed": 3}), {"Gull"}),
        (Step("next_turn"), {"Lark"}),
        (Step("sing", "Wren"), set()),
    ],
)
def test_only_the_briefings_that_read_what_changed_are_renewed(journal, birds, step, renewed):
    match = Match.start(journal, birds)
    before = {name: match.briefing(name) for name in match.state.craft}
    assert all(briefing.offers for briefing in before.values())
    after = match.play(step)
    assert {name for name in before if after.briefing(name) is not before[name]} == renewed


def test_offers_that_are_asked_for_late_are_not_those_of_an_earlier_state(journal, birds):
    match = Match.start(journal, birds)
    early = match.briefing("Hawk")
    late = match.play(Step("flap", "Wren", {"to": 3})).briefing("Hawk")
    assert "Chase Wren" in labels(late)
    assert "Chase Wren" not in labels(early)


def test_a_trial_leaves_nothing_behind_and_may_read_its_log(journal, birds):
    match = Match.start(journal, birds).play(Step("flap", "Wren", {"to": 1}))
    offered = ["high", "Sing", "Gather", "Gather another", "Move now"]
    assert labels(match.briefing("Wren")) == offered
    assert match.state.craft["Wren"].twigs == [[]]


def test_a_trial_leaves_nothing_in_a_private_attribute():
    class Magpie(state.Craft):
        _hoard: list[int] = PrivateAttr(default_factory=list)

    def steal(bird: Magpie, table: Table[House]) -> None:
        bird._hoard.append(1)
        require(len(bird._hoard) == 1, "Once is enough.")

    game = Birds()
    game.craft, game.verbs = Magpie, Verbs()
    game.verbs.command()(steal)
    game.actions = lambda bird, table: [Action("One", "steal"), Action("Two", "steal")]
    table = game.state(house=House(), craft={"Pie": Magpie(name="Pie")})
    assert labels(Briefing(game, table, "Pie")) == ["One", "Two", "Move now"]


def test_a_row_is_worded_once(journal):
    first = Match.start(journal, ready_scenario("bomb-the-fort")).play(Step("next_turn"))
    assert first.told[0][1][0] is first.log[0]
    match = first
    for age in range(1, 12):
        match = match.play(Step("next_turn"))
        assert match.told[age][1] is first.told[0][1]


def test_a_shared_event_is_told_in_the_games_own_words(journal, birds):
    match = Match.start(journal, birds).play(Step("flap", "Wren", {"to": 3}))
    assert [line.text for line in match.told[0][1]] == ["Wren flaps up."]


def test_a_line_can_still_be_pickled(journal):
    match = Match.start(journal, ready_scenario("open-sky")).play(Step("next_turn"))
    copied = pickle.loads(pickle.dumps(match.log[-1]))
    assert (copied, copied.event) == (match.log[-1], match.log[-1].event)


def test_a_match_put_together_by_hand_gets_nothing_stale(journal, birds):
    start = Match.start(journal, birds)
    match = start.play(Step("flap", "Wren", {"to": 1})).play(Step("next_turn"))
    assert "low" not in labels(match.briefing("Wren"))
    same_id = replace(start.last, id=match.last.id)
    replayed = replace(match, state=start.state, recent=(same_id,))
    assert "low" in labels(replayed.briefing("Wren"))
    assert replayed.told == [(same_id, lines_of(start.last, start.game))]


def test_threads_that_ask_about_different_matches_each_get_their_own(journal):
    matches = [Match.start(journal, ready_scenario("bomb-the-fort"))]
    for _ in range(6):
        matches.append(matches[-1].play(Step("next_turn")))
    asked = [(match, name) for match in matches for name in match.state.craft] * 4
    random.Random(1).shuffle(asked)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            found = list(pool.map(lambda ask: said(ask[0].briefing(ask[1])), asked))
    finally:
        sys.setswitchinterval(interval)
    assert found == [said(Briefing(match.game, match.state, name)) for match, name in asked]


STEAMPUNK_FIELDS = {
    "altitude": (0, 9, 17),
    "envelope_hits": (0, 2, 3),
    "order": ("climb", "hold", "descend"),
    "to": (None, 12),
}
AIRSHIP_FIELDS = {
    "throttle": (0, 6),
    "engineer": ("fit", "wounded"),
    "engine_checks": (0, 1),
    "engines": ("running", "stopped"),
}


@pytest.mark.parametrize(
    ("rules", "setup", "fields"),
    [
        ("steampunk", {}, STEAMPUNK_FIELDS | {"tethered": (True, False)}),
        ("steampunk", {"kind": "airship"}, STEAMPUNK_FIELDS | AIRSHIP_FIELDS),
        ("courier", {}, {"altitude": (0, 6, 12), "anchored": (True, False)}),
    ],
)
def test_kept_odds_name_all_that_decides_them(monkeypatch, rules, setup, fields):
    play, luck = Play(rules, house={"steady_wind": False}, **setup), random.Random(1)
    for _ in range(120):
        play.do("set_wind", speed=luck.choice((0, 2, 4, 25)), toward=luck.choice((0, 180)))
        if rules == "courier":
            play.do("set_house", set={"zero_is_ten": luck.random() < 0.5})
        play.adjust(**{name: luck.choice(values) for name, values in fields.items()})
        with monkeypatch.context() as patch:
            patch.setattr(odds, "_kept_odds", lambda *key: SimpleNamespace(found={}))
            afresh = Briefing(play.match.game, play.match.state, "A").odds
        assert play.odds == afresh
