"""A club's own rules: F1 to F7 in the rules. tests/web has them on the pages."""

import itertools
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ballonet.errors import Rejected
from ballonet.rules import engine
from ballonet.rules.step import Step
from ballonet.session.rolling import Tape
from ballonet.session.scenario import Scenario, read_scenario
from tests.support.games import Play

PEG = {"name": "peg", "inches": 3}
HULL = {"hull": {"start": 10, "wrecked_at": 0}}
FLAK = {
    "dice": "2d6",
    "results": [
        {"up_to": 7, "say": "is missed"},
        {"up_to": 11, "say": "is holed", "hull": -4, "height": -1},
        {"up_to": 12, "say": "is tossed up", "height": 9},
    ],
}


def club(house=None, altitude=6, wind=(90, 0), layout=None, others=(), setup=None, **kind):
    rules = {"unit": PEG, "types": {"Scout": kind}} | (house or {})
    fields = {"type": "Scout", "altitude": altitude} | (setup or {})
    return Play("freeplay", wind, rules, layout=layout, others=others, **fields)


def flak(**changes):
    return club({"rolls": {"Flak": FLAK}}, **{"counters": HULL, "ceiling": 4} | changes)


def refusal(**house):
    with pytest.raises(Rejected) as raised:
        Play("freeplay", house=house)
    return str(raised.value)


def test_f1_types_are_in_units_and_commands_in_inches():
    play = club(climb=2, ceiling=5).order("climb", to=13).turn().has(altitude=12)
    play.turn().has(altitude=13).do("set_altitude", altitude=15).has(altitude=15)
    play.refuses("ceiling", "set_altitude", altitude=16)


def test_f1_a_height_reads_as_its_level_or_else_in_units():
    scale = club({"levels": {"Low": 6}}).match.pose.scale
    assert [scale.word_height(h) for h in (3, 6, 7.5)] == ["1 peg", "Low", "2.5 pegs"]
    feet = club({"unit": {"name": "foot", "plural": "feet", "inches": 2}}).match.pose.scale
    assert feet.word_height(4) == "2 feet"
    assert Play("freeplay").match.pose.scale is None


def test_f2_what_a_type_leaves_out_is_the_houses_in_inches():
    play = club({"rate": 2, "ceiling": 9}, dive=1).order("climb").turn().has(altitude=8)
    play.turn().has(altitude=9).order("descend").turn().has(altitude=6)


def test_f2_a_types_ceiling_may_be_above_the_houses():
    club({"ceiling": 3}, climb=3, ceiling=4).order("climb").turn().has(altitude=12)


def test_f2_a_type_gives_the_picture_however_it_is_spelled():
    play = club(picture="Dragon", setup={"type": " scout"}).has(type="Scout")
    assert play.match.pose.craft[0].shape == "dragon"
    play.refuses(
        'no type of craft named "Scuot". Did you mean', "add_craft", name="B", type="Scuot"
    )


def test_f2_each_climb_takes_its_moves_in_a_row():
    play = club(climb=1, moves_to_climb=2).order("climb")
    assert [play.turn().a.altitude for _ in range(4)] == [6, 9, 9, 12]


@pytest.mark.parametrize(("between", "altitude"), [("climb", 9), ("hold", 6), ("descend", 6)])
def test_f2_another_order_loses_the_count(between, altitude):
    play = club(climb=1, moves_to_climb=2).order("climb").turn()
    play.order(between).order("climb").turn().has(altitude=altitude)


def test_f3_dice_are_rolled_by_name_and_never_come_to_less_than_nothing():
    play = club(climb="2d6+1", dive="1d4-2", speed="d8", ceiling=50).order("climb")
    play.turn(climb=[1, 2], speed=[8]).has(altitude=18, y=8)
    assert play.rolled == ["climb", "speed"]
    play.order("descend").turn(descend=[1]).has(altitude=18).turn(descend=[4]).has(altitude=12)


def test_f3_no_dice_are_rolled_for_a_climb_that_can_gain_nothing():
    assert club(climb="1d6", ceiling=2).order("climb").turn().rolled == []
    assert club(climb="1d6", moves_to_climb=2).order("climb").turn().rolled == []


@pytest.mark.parametrize(
    ("typed", "stored"),
    [(" 2 D 6 + 1 ", "2d6+1"), ("D6−1", "1d6-1"), ("d%", "1d100"), ("1,5", 1.5), ("2", 2), (0, 0)],
)
def test_f3_dice_and_numbers_are_read_as_people_type_them(typed, stored):
    assert club(climb=typed).match.state.house.types["Scout"].climb == stored


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("11d6", "Roll from 1 to 10"),
        ("0d6", "Roll from 1 to 10"),
        ("d1", "from 2 to 100 sides"),
        ("2d100", "The most is 120"),
        ("d6+1001", "more than 1000"),
        ("2d6+d4", "is not dice"),
        ("d66", "tens and units"),
        ("fast", "give a number, or dice"),
        (True, "should be"),
        (-1, "from 0 to 1000"),
        (float("nan"), "from 0 to 1000"),
    ],
)
def test_f3_dice_past_a_limit_are_refused_with_their_place(typed, cause):
    message = refusal(types={"Scout": {"climb": typed}})
    assert "types Scout climb" in message
    assert cause in message


GATE = {
    "table": {"width": 24, "depth": 24},
    "ground": [{"name": "Gate", "kind": "zone", "x": 7, "radius": 2}],
    "goal": [{"when": "reach", "at": "Gate"}, {"when": "land", "at": "Gate"}],
}


@settings(max_examples=15)
@given(
    order=st.sampled_from(["climb", "descend", "hold"]),
    altitude=st.sampled_from([0, 3, 6]),
    wind=st.tuples(st.sampled_from([0, 90, 225]), st.integers(0, 9)),
)
def test_f3_the_odds_are_those_of_the_real_move(order, altitude, wind):
    kind = {"climb": "1d4-1", "dive": "1d4-1", "speed": "1d12", "drift": 0.5, "ceiling": 3}
    play = club(altitude=altitude, wind=wind, layout=GATE, setup={"heading": 90}, **kind)
    match, seen = play.order(order).match, Counter()
    for height, run in itertools.product(range(1, 5), range(1, 13)):
        dice = Tape(None, {f"a.{order}": [height], "a.speed": [run]})
        state = engine.run(match.game, match.state, Step("move", "A"), dice).state
        after, met = state.craft["A"], {number for number, _ in state.contest.met}
        happened = {
            "reach Gate": 0 in met,
            "land at Gate": 1 in met,
            "land": altitude and not after.aloft,
            "reach its ceiling": after.altitude == 9,
            "leave the table": not state.contest.size.holds(after.x, after.y),
        }
        seen.update(label for label, did in happened.items() if did)
    assert play.odds == pytest.approx({label: count / 48 for label, count in seen.items()})


def test_f4_it_runs_along_its_heading_and_drifts_downwind():
    play = club(speed=5, drift=0.5, wind=(180, 8)).do("helm", heading=90)
    play.turn().has(x=5, y=-4, heading=90)
    assert play.match.pose.craft[0].heading == 90
    club().refuses("no speed", "helm", heading=90)


def test_f4_on_the_ground_it_goes_nowhere_until_it_takes_off():
    play = club(altitude=0, speed=5, drift=1, climb=1, wind=(90, 8)).turn().has(x=0, y=0)
    play.order("climb").turn().has(x=8, y=5)


def test_f4_the_house_may_roll_the_wind_each_turn():
    play = club({"rolled_wind": "2d6", "steady_wind": False})
    assert play.turn(wind_speed=[3, 4], wind_direction=[3]).wind == (270, 7)
    assert "no more than 200" in refusal(rolled_wind="d6+195")


def test_f5_a_count_past_a_limit_is_refused():
    play = club(counters={"Fuel": {"start": 3, "min": 0, "max": 4}})
    play.refuses("below 0", "count", counter="fuel", by=-4)
    play.refuses("above 4", "count", counter="fuel", by=2)
    play.refuses('no counter on A named "oil"', "count", counter="oil", by=1)
    play.do("count", counter=" FUEL ", by=-3).has(wrecked=False)
    assert play.match.printed()["craft"]["A"]["counters"] == {"Fuel": 0}


@pytest.mark.parametrize(("start", "wrecked_at", "step"), [(10, 0, -5), (0, 6, 3), (0, 5, 3)])
def test_f5_reaching_or_passing_wrecked_at_wrecks_it_from_either_side(start, wrecked_at, step):
    play = club(counters={"c": {"start": start, "wrecked_at": wrecked_at}}).order("climb")
    play.do("count", counter="c", by=step).has(wrecked=False)
    play.do("count", counter="c", by=step).has(wrecked=True, altitude=0, order="hold")


def test_f5_a_counter_is_a_bar():
    [pose] = flak().do("count", counter="hull", by=-4).match.pose.craft
    assert [(bar.name, bar.value, bar.share) for bar in pose.bars] == [("hull", 6, 0.6)]
    assert pose.health == 0.6


@pytest.mark.parametrize(("start", "hull"), [(20, 14), (5, 1)])
def test_f5_a_new_house_rule_keeps_the_damage_and_wrecks_nothing(start, hull):
    counters = {"Hull": {"start": start, "wrecked_at": 0}, "ammo": {"start": 3}}
    play = flak().do("count", counter="hull", by=-6)
    play.do("set_house", set={"types": {"SCOUT": {"counters": counters}}})
    assert (play.a.counters, play.a.wrecked) == ({"Hull": hull, "ammo": 3}, False)
    play.refuses("A is of the type SCOUT", "set_house", set={"types": {}, "rolls": {}})


def test_f5_a_renamed_counter_keeps_its_damage():
    play = club(counters=HULL).do("count", counter="hull", by=-6)
    play.do("set_house", set={"types": {"Scout": {"counters": {"frame": HULL["hull"]}}}})
    assert play.a.counters == {"frame": 4}


def test_f5_the_referee_adjusts_counters_and_types_by_name():
    play = club({"types": {"Scout": {"counters": HULL}, "Kite": {}}})
    assert play.adjust(counters={"HULL": 2}).a.counters == {"hull": 2}
    play.refuses("no counter on A", "adjust", set={"counters": {"hul": 2}})
    play.refuses("hull is missing", "adjust", set={"counters": {}})
    assert play.adjust(type="scout").a.counters == {"hull": 2}
    assert play.adjust(type="kite").a.counters == {}
    assert play.adjust(type="scout").a.counters == {"hull": 10}


@pytest.mark.parametrize(
    ("faces", "hull", "altitude"), [([3, 4], 10, 6), ([4, 4], 6, 3), ([6, 6], 10, 12)]
)
def test_f6_the_first_row_that_is_not_below_the_total_is_applied(faces, hull, altitude):
    play = flak().do("roll", {"flak": faces}, name="FLAK").has(altitude=altitude)
    assert (play.a.counters, play.rolled) == ({"hull": hull}, ["flak"])


def test_f6_a_result_stops_at_the_ground_and_at_a_counters_limit():
    play = flak(altitude=1, counters={"hull": {"start": 3, "min": 0}})
    play.do("roll", {"flak": [4, 4]}, name="Flak").has(altitude=0, wrecked=False)
    assert play.a.counters == {"hull": 0}


def test_f6_a_tables_odds_are_on_the_card_and_the_reference():
    play = flak().do("count", counter="hull", by=-6)
    assert play.match.briefing("A").summary.reminders == ["A roll on Flak: 39% to be wrecked."]
    *_, table = play.match.game.reference(play.match.state.house)
    assert [(span, chance) for span, _, chance in table.rows[1:]] == [
        ("2 to 7", "58%"),
        ("8 to 11", "39%"),
        ("12", "3%"),
    ]


@pytest.mark.parametrize(
    ("results", "message"),
    [
        ([{"up_to": 7}, {"up_to": 10}], "results 2 up_to: 2d6 can roll 11 to 12, which no row has"),
        ([{"up_to": 9}, {"up_to": 8}, {"up_to": 12}], "results 2 up_to: the row before goes up"),
        ([{"up_to": 7}, {"up_to": 12, "hul": -1}], 'results 2: there is no counter named "hul"'),
        ([{"up_to": 7}, {"up_to": 12, "hull": "lots"}], "results 2 counters hull: should be a"),
        ([{"up_to": n} for n in range(41)], "results: needs at most 40"),
    ],
)
def test_f6_a_mistake_in_a_table_names_its_row(results, message):
    rolls = {"Flak": {"dice": "2d6", "results": results}}
    assert f"rolls Flak {message}" in refusal(types={"Scout": {"counters": HULL}}, rolls=rolls)


def test_f6_a_gun_rolls_the_types_table_for_each_hit_until_it_is_wrecked():
    gun = {"ground": [{"name": "Archie", "kind": "gun", "x": 4}]}
    play = flak(when_hit="flak", layout=gun)
    holes = {name: [4, 4] for name in ("flak", "flak_2", "flak_3", "flak_4")}
    play.do("fire", holes, gun="Archie", hits=4).has(wrecked=True)
    assert play.rolled == ["flak", "flak_2", "flak_3"]


def test_f6_a_roll_or_a_count_leaves_the_computer_to_give_its_orders():
    play = flak(climb=1, setup={"autopilot": True}).do("roll", {"flak": [1, 1]}, name="Flak")
    play.do("count", counter="hull", by=-1).turn().has(altitude=9)


def test_f7_others_see_the_craft_as_it_was_until_the_turn_is_played():
    play = club({"secret_orders": True}, speed=1, climb=1, moves_to_climb=3).order("climb").turn()
    before, game = play.a, play.match.game
    play.order("descend", to=3).do("helm", heading=90).has(climbed=0)
    assert game.as_others_see(play.a) == before
    assert game.as_others_see(play.turn().a).heading == 90


def test_f7_an_early_move_that_gains_no_height_reads_as_a_hold():
    def told(order):
        play = club({"secret_orders": True}, moves_to_climb=2).order(order).do("move")
        return [line.text for line in play.match.log]

    assert told("climb") == told("hold")


def test_the_computer_lands_a_craft_that_steers_where_that_scores():
    field = {
        "turns": 12,
        "ground": [{"name": "Field", "kind": "zone", "x": 30, "y": -9, "radius": 3}],
        "goal": [{"when": "land", "at": "Field", "ends": True}],
    }
    play = club(speed=7, dive=1, altitude=12, layout=field, setup={"autopilot": True})
    while not play.match.state.over:
        play.turn()
    assert play.match.state.score == {"A": 1}


def test_a_clubs_rules_go_into_one_file_and_come_back_the_same():
    play = flak(speed="2d6", when_hit="Flak", gun={"reach": 12})
    house = play.match.state.house
    scenario = Scenario(rules="freeplay", house=house.model_dump(mode="json"))
    assert type(house)(**read_scenario(scenario.text().encode(), "file").house) == house
