"""The rig file, the scale, and the reconciler."""

import pytest

from ballonet.errors import Malformed
from ballonet.rig import files
from ballonet.rig.config import PointerConfig, config_text, parse_config
from ballonet.rig.pointer import Pointer

TWO = """driver = "simulated"
[[stand]]
name = "Tall"
travel_mm = 1270
[[stand]]
name = "Short"
travel_mm = 500
floor_mm = 40
ceiling_mm = 450
[pointer]
"""


def fitted(table, text=TWO, scenario="open-sky", home=True):
    table.fit(text, home=False).play(scenario)
    if home:
        table.post("/api/rig/home")
        table.wait(15)
    return table


def targets(table):
    return [stand.target_mm for stand in table.stands]


@pytest.mark.parametrize("name", ["uno-table", "uno-tall", "pi-only"])
def test_the_examples_load_and_write_back(name):
    config = files.example(name)
    assert parse_config(config_text(config).encode(), name) == config


@pytest.mark.parametrize(
    "saved",
    [
        TWO.replace("\n", "\r\n").encode("utf-8-sig"),
        TWO.replace("\n", "\r").encode(),
        TWO.replace("\n", " \t\n\n  ").encode(),
        TWO.replace('driver = "simulated"', 'Driver = " SIMULATED"').encode(),
        TWO.replace("stand", "Stand").replace("floor_mm", "Floor_MM").encode(),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_rig(saved):
    assert parse_config(saved, "rig.toml") == parse_config(TWO.encode(), "rig.toml")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("floor_mm", "flor_mm", 'stand 2: "flor_mm" is not a key here. Did you mean "floor_mm"'),
        ("= 40", "= 460", "must be below the ceiling"),
        ("= 1270", '= "tall"', "stand 1 travel_mm"),
        ("Short", "tall", "two stands are named"),
        ("simulated", "gpio", "too fast"),
        ("simulated", "uno", "needs an axis"),
        ("driver", "version = 2\ndriver", "upgrade"),
    ],
)
def test_a_mistake_is_named(old, new, message):
    with pytest.raises(Malformed, match=message):
        parse_config(TWO.replace(old, new).encode(), "rig.toml")


def test_a_broken_file_leaves_the_page_up_and_is_mended_from_it(table):
    fitted(table, TWO.replace("travel_mm", "travel"), home=False)
    assert (table.state["rig"]["kind"], table.do("next_turn")["turn"]) == ("none", 2)
    assert "Set its height by hand" in table.referee.get("/").text
    assert "travel = 1270" in table.referee.get("/rig").text
    table.post("/api/rig/home", 422)
    table.post("/api/rig/file", 400, text="nonsense")
    for text in (TWO, TWO.replace("Tall", "Oak")):
        table.post("/api/rig/file", text=text)
    table.post("/api/rig/file/last-good")
    assert (table.state["rig"]["problem"], table.stands[0].name) == (None, "Tall")
    assert "travel =" in (table.folder.path / "rig.broken.toml").read_text()


def test_nothing_moves_until_home_not_even_the_pointer(table):
    fitted(table, home=False).do("set_altitude", craft="Red", altitude=10)
    table.do("set_wind", toward=90, speed=5)
    table.wait(5)
    assert (
        table.session.rig.driver.stands["Tall"].height_mm,
        table.state["rig"]["pointer"]["toward"],
    ) == (2, 0)
    table.post("/api/rig/home")
    table.wait(15)
    assert (table.stands[0].position_mm, table.state["rig"]["pointer"]["toward"]) == (100, 90)


def test_one_scale_fits_the_shortest_stand_and_clipping_is_said(table):
    fitted(table)
    for craft in ("Red", "Blue"):
        table.do("set_altitude", craft=craft, altitude=48)
    assert [(s.target_mm, s.clipped) for s in table.stands] == [(480, False), (450, True)]
    assert "at its ceiling" in table.referee.get("/").text
    for change, expected in [
        ({"true_scale": True}, [1219.2, 450]),
        ({"rest": "park"}, [0, 40]),
        ({"rest": "pack"}, [0, 0]),
    ]:
        table.post("/api/settings", **change)
        assert targets(table) == expected


def test_stop_latches_while_play_goes_on(table):
    table.play("open-sky").do("set_altitude", craft="Red", altitude=40)
    table.wait(2)
    table.post("/api/rig/stop")
    table.wait(1)
    held = table.stands[0].position_mm
    table.do("set_altitude", craft="Red", altitude=10)
    for path in ("home", "nudge", "bob"):
        table.post(f"/api/rig/{path}", 422, stand="1", **{"mm": 1} if path == "nudge" else {})
    table.wait(5)
    assert table.stands[0].position_mm == held
    table.post("/api/rig/resume")
    table.wait(5)
    assert table.stands[0].position_mm == 254


def test_models_keep_their_stands_and_can_be_swapped(table):
    table.play("relief-column").do("remove_craft", craft="Lookout")
    assert [stand.craft for stand in table.stands] == [None, "Valiant", "Corsair", None]
    table.do("undo")
    table.post("/api/stands/hang", stand="1", craft="Corsair")
    assert [stand.craft for stand in table.stands] == ["Corsair", "Valiant", "Lookout", None]


def test_manual_off_table_north_and_bob(table):
    table.play("open-sky").post("/api/stands/manual", stand="1", manual=True)
    for craft in ("Red", "Blue", "Green"):
        table.do("set_altitude", craft=craft, altitude=10)
    table.do("adjust", craft="Blue", set={"x": 49})
    table.post("/api/settings", north=45)
    table.wait(6)
    assert [stand.position_mm for stand in table.stands] == [None, 0, 254, 0]
    assert "Blue has left the table" in table.referee.get("/").text
    assert table.session.rig.driver.status().pointer.toward_deg == 45
    table.post("/api/rig/bob", stand="3")
    heights = [table.wait(0.1) or table.stands[2].position_mm for _ in range(40)]
    assert (max(heights), heights[-1]) == (pytest.approx(279, abs=0.5), 254)


def test_the_pointer_takes_the_short_way_until_it_must_unwind():
    pointer, pulses = Pointer(PointerConfig()), []
    for now, toward in enumerate((170, 190, 210)):
        pointer.aim(toward, 0, 100 * now)
        pulses.append([p for t in range(99) if (p := pointer.pulses_us(100 * now + t / 10)[0])][-1])
    assert pulses == [2265, 2355, 825]
