"""What must hold for every rule set."""

import itertools
import json
import random
import re
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ballonet import games
from ballonet.errors import Rejected
from ballonet.journal import Journal
from ballonet.rules import engine
from ballonet.rules.step import Step, read_dice
from ballonet.session import history, library, playback
from ballonet.session.autopilot import TURNS_A_GAME, Autopilot
from ballonet.session.match import Match
from ballonet.session.rolling import Tape
from ballonet.session.scenario import Scenario, open_scenario, read_scenario
from tests.support.scale import runs

ROOT = Path(__file__).parents[2]
CEILINGS = {"steampunk": 50, "pallone": 20, "freeplay": 50}


@pytest.mark.parametrize("case", sorted(ROOT.glob("tests/cases/*.toml")), ids=lambda p: p.stem)
def test_worked_case(case):
    played = list(playback.play(open_scenario(str(case)), case.name))
    assert len(played) > 1
    assert [step.misses for step in played if step.misses] == []


@pytest.mark.parametrize("rules", games.NAMES)
def test_has_two_briefed_scenarios_and_a_page_that_names_each_house_rule(rules):
    assert sum(s.rules == rules and len(s.briefing) > 50 for s in library.built_in().values()) >= 2
    page = (ROOT / "docs/rules" / f"{rules}.md").read_text()
    game = games.load(rules)
    names = {*game.house.model_fields, *(verb.name for verb in game.verbs)} - {"steady_wind"}
    assert [name for name in names if f"`{name}`" not in page] == []


def test_every_rule_id_in_the_docs_is_named_by_a_test():
    docs = "".join(path.read_text() for path in ROOT.glob("docs/rules/*.md"))
    ids = set(re.findall(r"^\| ([CSAPWF]\d+) ", docs, re.MULTILINE))
    names = " ".join(
        re.findall(r"def test_\w+", "".join(p.read_text() for p in ROOT.glob("tests/games/*.py")))
    )
    assert len(ids) == 24 + 19 + 16 + 14 + 23 + 7
    assert ids - set(re.split("[_ ]", names.upper())) == set()


def test_every_rule_of_the_ground_is_named_by_a_test():
    tests = "".join(path.read_text() for path in ROOT.glob("tests/ground/*.py"))
    assert set(re.findall(r"def test_g(\d+)_", tests)) == {str(n) for n in range(1, 13)}


def offered_step(match, data):
    steps = [Step("next_turn")] * 3
    for name in match.state.craft:
        steps += [Step(o.action.do, name, o.action.fields) for o in match.briefing(name).offers]
    return data.draw(st.sampled_from(steps)) if data.draw(st.integers(0, 3)) else Step("next_turn")


@pytest.mark.parametrize("name", library.built_in())
@settings(max_examples=10)
@given(seed=st.integers(0, 2**32), data=st.data())
def test_random_play(name, seed, data):
    scenario = library.built_in()[name].model_copy(update={"seed": seed})
    with closing(Journal()) as journal:
        match = Match.start(journal, scenario)
        for _ in range(25):
            if match.state.over:
                break
            before, step = match.state, offered_step(match, data)
            if step.fields and data.draw(st.booleans()):
                field = data.draw(st.sampled_from(sorted(step.fields)))
                bent = {**step.fields, field: data.draw(st.integers(-5, 60))}
                frozen, rows = before.model_dump(), match.last.id
                try:
                    match = match.play(Step(step.do, step.craft, bent))
                except Rejected:
                    assert (before.model_dump(), journal.recent(1, 1)[0].id) == (frozen, rows)
                continue
            match = match.play(step)
            for craft in match.state.craft.values():
                assert 0 <= craft.altitude <= CEILINGS.get(scenario.rules, 1000)
            saved = json.loads(match.state.model_dump_json())
            assert match.game.state.model_validate(saved) == match.state
            if engine.is_question(match.game, step.do):
                assert match.state == before
                continue
            typed = read_dice({n: list(a.faces) for n, a in match.last.event["answers"].items()})
            nothing_rolled = Tape(None, typed, waits_for=lambda ask: True)
            assert engine.run(match.game, before, step, nothing_rolled).state == match.state
            undone = match.play(Step("undo"))
            assert undone.state == before
            after, match = match.state, undone.play(Step("redo"))
            assert match.state == after
        unseeded = match.scenario.model_copy(update={"seed": None})
        exported = "".join(history.export(unseeded, match.journal.story(match.last.game)))
    *_, last = playback.play(read_scenario(exported.encode(), "export"), "export")
    assert last.printed["craft"] == match.printed()["craft"]


def winds(rules, dice):
    """The new wind, for every way that these dice can fall."""
    with closing(Journal()) as journal:
        match = Match.start(journal, Scenario(rules=rules, wind={"toward": 0, "speed": 1}))
    for faces in itertools.product(*dice.values()):
        tape = Tape("seed", dict(zip(dice, map(list, faces), strict=True)))
        yield engine.run(match.game, match.state, Step("next_turn"), tape).state.wind


def test_s2_s3_exact_distributions():
    d6 = range(1, 7)
    speeds = Counter(
        w.speed for w in winds("steampunk", {"wind_speed": list(itertools.product(d6, repeat=4))})
    )
    assert speeds == {0: 1, 2: 69, 5: 240, 8: 676, 12: 184, 15: 91, 20: 20, 25: 10, 28: 4, 35: 1}
    turns = {
        "wind_change": list(itertools.product(d6, d6)),
        "wind_direction": [[n] for n in range(1, 9)],
    }
    assert Counter(w.toward for w in winds("steampunk", turns)) == {0: 246} | dict.fromkeys(
        range(45, 360, 45), 6
    )


def test_c2_c3_exact_distributions():
    d10 = [[n] for n in range(10)]
    found = list(winds("courier", {"wind_turn": d10, "wind_points": d10, "wind_speed": d10}))
    assert Counter(w.speed for w in found) == dict.fromkeys(range(10), 100)
    turned = {toward: 30 for toward in range(18, 360, 18) if toward != 180}
    assert Counter(w.toward for w in found) == turned | {0: 460}


@pytest.mark.parametrize("rules", games.NAMES)
def test_the_display_loop_keeps_moving_and_ends(rules):
    scenarios = [s for s in library.built_in().values() if s.rules == rules]
    moved = []
    for seed in range(runs(100, quick=12)):
        with closing(Autopilot(scenarios[seed % len(scenarios)], random.Random(seed))) as pilot:
            top = pilot.match.scenario.display_ceiling
            for _ in range(pilot.match.state.contest.turns or TURNS_A_GAME):
                if not pilot.over:
                    before = [min(c.altitude, top) for c in pilot.match.pose.craft[:4]]
                    pilot.play_turn()
                    moved.append(
                        before != [min(c.altitude, top) for c in pilot.match.pose.craft[:4]]
                    )
            assert pilot.over
    print(f"{rules}: a stand moved in {sum(moved) / len(moved):.0%} of {len(moved)} turns")
    assert sum(moved) >= 0.8 * len(moved)
