"""The ground on the pages, and bringing it into line with the models."""

import gzip
import html
import random
import re
from itertools import combinations
from pathlib import Path

import pytest

import ballonet_web
from ballonet.rules.ground.features import MAX_FEATURES, Feature
from ballonet.rules.ground.paths import Leg, Point, Prospect
from ballonet.session import library
from ballonet_web.pages import ground, labels, prospects
from tests.support.river_raid import RAID, raid


@pytest.fixture
def game(table):
    table.session.new_game(raid())
    return table


def drawn(page, name):
    return re.search(rf"<g class[^>]*><title>{name},.*?</g>", page)[0]


def said(page):
    return " ".join(re.sub(r"<[^>]+>", "", html.unescape(page)).split())


@pytest.mark.parametrize("path", ["/", "/screen", "/report/1", "/arrange", "/set-up-map"])
def test_every_map_has_the_ground_at_its_true_size(game, path):
    page = game.page(path)
    assert 'd="M20 -2L20 -2A4 4 0 0 0 20 -10L20 -10A4 4 0 0 0 20 -2Z"' in drawn(page, "Fort")
    assert drawn(page, "Ridge").count("<path") == 3
    assert "#cannon" in drawn(page, "Krupp")
    assert 'class="cloth" x="-36.0" y="-24.0"' in page


def test_hits_are_counted_and_then_it_is_a_ruin(game):
    game.do("adjust_feature", name="Fort", set={"hits": 3})
    assert ">Fort 3/4<" in game.page()
    game.do("adjust_feature", name="Fort", set={"hits": 4})
    assert "#ruin" in drawn(game.page(), "Fort")
    game.do("undo")
    assert "#fort" in drawn(game.page(), "Fort")


def test_every_picture_has_a_glyph_and_any_other_is_the_kinds(game):
    glyphs = Path(ballonet_web.__file__).with_name("static").joinpath("glyphs.svg").read_text()
    wanted = {*ground.PICTURES, "wood", "hill", "target", "ruin"}
    assert set(re.findall(r'id="(\w+)"', glyphs)) == wanted
    game.do("add_feature", name="<b>Zoo", kind="target", picture="giraffe")
    assert "#target" in drawn(game.referee.get("/").text, "&lt;b&gt;Zoo")


def test_a_turn_does_not_draw_the_ground_again(game):
    snapshots = game.app.extensions["snapshots"]
    before = snapshots.take().picture.game_scene.plan.ground
    game.do("next_turn")
    assert snapshots.take().picture.game_scene.plan.ground is before


def crowd():
    luck = random.Random(1)
    return [
        {"name": f"Feature {number}", "kind": luck.choice(["wood", "hill", "gun", "wood"])}
        | {"x": luck.uniform(-36, 36), "y": luck.uniform(-24, 24), "radius": luck.uniform(1, 9)}
        for number in range(MAX_FEATURES)
    ]


def test_names_in_a_crowd_stay_on_the_map_and_apart():
    names = ground.drawn([Feature(**fields) for fields in crowd()], {}, 72, 48).labels
    assert len(names) > 20
    assert all(abs(name.x) + name.half_width <= 36.001 and abs(name.y) < 24 for name in names)
    for one, other in combinations(names, 2):
        assert labels.is_clear(one, [other], 72 * labels.GROUND_TYPE)


def test_a_players_first_load_of_the_fullest_map_is_under_100_kb(table):
    table.session.new_game(raid(ground=crowd(), goal=[]))
    player = table.seat("Wren")
    page = player.get("/").text
    total = len(page.encode())
    for path in set(re.findall(r'"(/static/[\w.]+)', page)):
        with player.get(path, headers={"Accept-Encoding": "gzip"}) as packed:
            total += len(packed.data) + len(str(packed.headers))
        with player.get(path) as plain:
            assert gzip.decompress(packed.data) == plain.data
        again = {"Accept-Encoding": "gzip", "If-None-Match": packed.headers["ETag"]}
        with player.get(path, headers=again) as unchanged:
            assert unchanged.status_code == 304
    assert total < 100_000


def test_the_chance_of_crossing_is_that_of_the_legs_that_do():
    start = Point(0, 0, 10)
    legs = [
        Prospect(chance, Leg(start, Point(east, north, 10)))
        for chance, east, north in ((0.5, 4, 0), (0.3, 10, 0), (0.2, 10, 10))
    ]
    features = [
        Feature(name="Far", kind="wood", x=9),
        Feature(name="Near", kind="zone", x=1),
        Feature(name="Aside", kind="wood", y=-9),
        Feature(name="Gone", kind="wood", destroyed=True),
    ]
    outlook = prospects.outlook_of("Wren", legs, features)
    assert outlook.move == "Wren will move 4 in to 14.1 in, and end at a height of 10 in."
    assert outlook.crossings == (("Near", 1), ("Far", 0.3))
    assert prospects.fan_of(legs).shadow == "0 0 10 -10 10 0"


def test_a_player_sees_his_own_move_picked_out_beside_his_orders(game):
    player = game.seat("Wren")
    page = player.get("/").text
    assert re.findall(r'class="fan (\w+) mine', page) == ["c0"]
    assert re.search(r"Wren will move 8 in, .*? It may cross Palms \(100%\)\.", said(page))
    assert "Kite will move" not in page
    assert page.count('id="map"') == 1
    assert page.index("Descend") < page.index('id="map"') < page.index('class="facts"')
    player.set_cookie("units", "cm")
    assert "Wren will move 20.3 cm" in player.get("/").text


def test_a_shot_is_drawn_until_the_next_command(game):
    game.do("fire", gun="Krupp", craft="Wren", hits=0)
    assert 'class="shot missed" d="M16.0 8.0L-22.0 -6.0"' in game.page()
    game.do("undo")
    assert 'class="shot' not in game.page()


def test_the_set_up_is_shown_until_play_begins(game):
    place = "Fort Target (Town), 8 in across16 in from the east edge and 18 in from the north edge"
    game.post("/api/scenarios/save", scenario=RAID)
    assert place in said(game.page("/set-up-map?name=saved:River raid"))
    assert drawn(game.page("/form/set-up-map?name=saved:River raid"), "Fort")
    assert "<title>Fort" not in game.page("/games")
    game.do("adjust_feature", name="Krupp", set={"x": 10})
    assert place in said(game.page())
    assert "Krupp 46 in by 16 in." in said(game.page("/screen"))
    game.do("next_turn")
    assert 'id="set-up"' not in game.page() + game.page("/screen")


def test_a_game_with_no_ground_has_its_map_as_before(table):
    table.play("first-ascent")
    page = table.seat(next(iter(table.state["craft"]))).get("/").text
    assert '<details class="card" id="map" >' in page
    assert not re.search('glyphs|class="fan|outlook|id="set-up"', page + table.page())


def test_only_the_referee_lays_out(game):
    player = game.seat("Wren")
    for path in ("/arrange", "/set-up-map", "/form/set-up-map?name=open-sky"):
        assert player.get(path).status_code == 403
    game.post("/api/craft/place", 403, player, craft="Wren", x=0, y=0)
    game.post("/api/scenarios/keep", 403, player, title="Mine")
    game.post("/api/scenarios/sketch", 403, player)


def test_a_sketch_draws_what_it_can_of_a_half_written_scenario(table):
    features = [{"kind": "wood", "radius": "big", "x": 5}, {"name": "Lost", "x": []}, {}]
    craft = [{"name": "Red", "x": "1 1/2", "side": [1]}, {"x": "far"}]
    page = table.post("/api/scenarios/sketch", ground=features, craft=craft, table={"width": 1})
    assert re.findall("<title>(.*?)<", page["html"]) == ["?, a wood"]
    assert page["html"].count('class="piece"') == page["html"].count("translate(1.5 ") == 1


def told_to(table, name="Wren"):
    table.wait(20)
    found = re.search(rf"Slide {name} \S+ in \w+|{name} belongs", table.page())
    return found and found[0]


def test_a_dragged_craft_is_not_told_to_slide_and_its_next_slide_starts_there(game):
    assert told_to(game) == "Wren belongs"
    game.do("next_turn")
    assert told_to(game) == "Slide Wren 8 in east"
    game.post("/api/craft/place", craft="wren", x=0, y=20)
    assert told_to(game) is None
    game.restart()
    assert told_to(game) is None
    game.do("next_turn")
    assert told_to(game) == "Slide Wren 8 in east"


def test_undoing_a_drag_says_where_the_model_belongs(game):
    game.post("/api/craft/place", craft="Wren", x=0, y=20)
    game.do("undo")
    assert (game.state["craft"]["Wren"]["x"], told_to(game)) == (-22, "Wren belongs")


@pytest.mark.parametrize(("start", "end"), [(0, 50), (50, 0)])
def test_a_drag_that_would_move_a_stand_asks_first(game, start, end):
    before = game.do("adjust", craft="Wren", set={"x": start})["revision"]
    target = game.stands[0].target_mm
    question = game.post("/api/craft/place", 409, craft="Wren", x=end, y=0)
    assert (game.state["revision"], game.stands[0].target_mm) == (before, target)
    game.post("/api/craft/place", craft="Wren", x=end, y=0, **question["confirm"]["with"])
    assert game.stands[0].target_mm != target


def test_a_drag_from_before_the_turn_changed_does_nothing(game):
    seen = game.state["revision"]
    game.do("next_turn")
    game.post("/api/craft/place", 409, craft="Wren", x=0, y=0, revision=seen)
    assert game.state["craft"]["Wren"]["x"] == -14


def test_same_again_keeps_the_ground_as_it_lies_undamaged(game):
    game.do("adjust_feature", name="Fort", set={"name": "Keep", "x": 10, "hits": 4, "class": 2})
    game.do("remove_feature", name="Home")
    game.do("add_feature", name="Copse", kind="wood")
    lying = game.post("/api/games/new")["ground"]
    assert list(lying) == ["Nile", "Palms", "Ridge", "Keep", "Krupp", "Copse"]
    assert [lying["Keep"][key] for key in ("x", "class", "hits", "destroyed")] == [10, 2, 0, False]
    assert [goal.at for goal in game.session.view.playing.state.contest.goals] == ["Keep", "Wren"]
    game.do("adjust_feature", name="Keep", set={"x": 90})
    game.post("/api/games/new")
    assert [goal.at for goal in game.session.view.playing.state.contest.goals] == ["Wren"]


def test_keeping_the_ground_asks_before_it_replaces_a_scenario(game):
    def fort_x():
        return library.scenario(game.session.store, "saved:Mine").ground[3]["x"]

    game.post("/api/scenarios/keep", title="Mine")
    game.do("adjust_feature", name="Fort", set={"x": 10})
    question = game.post("/api/scenarios/keep", 409, title="Mine")
    assert fort_x() == 20
    game.post("/api/scenarios/keep", 409, title="Other", game=7)
    game.post("/api/scenarios/keep", title="Mine", **question["confirm"]["with"])
    assert fort_x() == 10
