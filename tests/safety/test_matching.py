"""Which model hangs where, the scale and north belong to the table."""

import pytest

from tests.support.fixtures import Table

SWAPPED = {"1": "Blue", "2": "Red", "3": None, "4": "Gold"}


def rig_file(*names):
    stands = "".join(f'[[stand]]\nname = "{name}"\ntravel_mm = 500\n' for name in names)
    return f'driver = "simulated"\n{stands}'


def arranged(table, first="1", third="3"):
    table.play("open-sky").post("/api/stands/hang", stand=first, craft="Blue")
    table.post("/api/stands/hang", stand=third, craft=None)
    table.post("/api/settings", display_ceiling=20, north=45)
    return table


def arrangement(table):
    settings = table.session.view.settings
    return table.hanging, settings.display_ceiling, settings.north


def restore(table, backup):
    assert table.referee.post("/api/backup", data=backup).status_code == 200


def same_again(table):
    table.post("/api/games/new")


def the_same_scenario_picked_again(table):
    table.post("/api/games/new", scenario="open-sky")


def another_scenarios_loop(table):
    table.post("/api/loop/start", scenario="relief-column")
    table.wait(30)
    table.post("/api/loop/end")


def the_wizard_given_up(table):
    table.post("/api/setup/begin")
    table.post("/api/setup/build", build="uno-table", stands=1, port="loop://")
    table.seat("Red")
    table.post("/api/setup/cancel")


def a_broken_rig_file_mended(table):
    table.fit("nonsense", home=False).seat("Red")
    table.post("/api/rig/file", text=rig_file(*"1234"))


def a_stand_taken_out_and_put_back(table):
    table.post("/api/rig/file", text=rig_file(*"124"))
    table.post("/api/rig/file", text=rig_file(*"1234"))


def its_own_backup_restored(table):
    backup = table.referee.get("/api/backup").data
    table.post("/api/stands/hang", stand="4", craft="Red")
    table.post("/api/settings", display_ceiling=30, north=90)
    restore(table, backup)


def another_game_and_back(table):
    table.play("first-ascent").post("/api/games/reopen", game=1)


@pytest.mark.parametrize(
    "event",
    [
        same_again,
        the_same_scenario_picked_again,
        another_scenarios_loop,
        the_wizard_given_up,
        a_broken_rig_file_mended,
        a_stand_taken_out_and_put_back,
        its_own_backup_restored,
        another_game_and_back,
        Table.restart,
    ],
)
def test_the_arrangement_outlives(table, event):
    event(arranged(table))
    assert arrangement(table) == (SWAPPED, 20, 45)
    table.restart()
    assert arrangement(table) == (SWAPPED, 20, 45)


def test_it_outlives_a_backup_in_which_none_was_set(table):
    backup = table.play("open-sky").referee.get("/api/backup").data
    arranged(table).post("/api/stands/manual", stand="4", manual=True)
    restore(table, backup)
    assert (arrangement(table), table.stands[3].manual) == ((SWAPPED, 20, 45), True)


def test_same_again_keeps_the_house_rules(table):
    arranged(table).do("set_house", set={"rate": 7, "levels": {"High": 30}})
    house = table.session.view.match.state.house
    same_again(table)
    assert (table.session.view.match.state.house, house.rate) == (house, 7)


def test_the_loop_flies_the_stands_that_have_models_at_the_tables_scale(table):
    table.play("first-ascent").post("/api/settings", display_ceiling=25)
    for stand, craft in (("3", "Zephyr"), ("4", "Boreas"), ("1", None), ("2", None)):
        table.post("/api/stands/hang", stand=stand, craft=craft)
    for scenario in ("first-ascent", "open-sky"):
        table.post("/api/loop/start", scenario=scenario, seconds=0.1)
        highest = [0] * 4
        for _ in range(100):
            table.wait(1)
            highest = list(map(max, highest, table.heights))
        assert [mm > 0 for mm in highest] == [False, False, True, True]
        scale = table.state["rig"]["mm_per_inch"]
        assert scale == 1270 / (25 if scenario == "first-ascent" else 50)


def test_a_backup_whose_stands_have_other_names_brings_its_matching(table, tmp_path):
    other = Table(tmp_path / "other")
    with other.stack:
        arranged(other.fit(rig_file("Oak", "Ash", "Elm")), "Oak", "Elm")
        restore(table.play("first-ascent"), other.referee.get("/api/backup").data)
    assert arrangement(table) == ({"Oak": "Blue", "Ash": "Red", "Elm": None}, 20, 45)


def test_named_stands_keep_their_models_through_a_broken_file_and_a_renaming(table):
    arranged(table.fit(rig_file("Oak", "Ash", "Elm")), "Oak", "Elm")
    table.post("/api/stands/manual", stand="Ash", manual=True)
    table.fit("nonsense", home=False).do("next_turn")
    table.post("/api/rig/file", text=rig_file("Oak", "Ash", "Elm"))
    table.post("/api/rig/file", text=rig_file("Oak", "Yew", "Elm"))
    assert table.hanging == {"Oak": "Blue", "Yew": "Red", "Elm": None}
    assert [stand.manual for stand in table.stands] == [False, True, False]
    table.post("/api/stands/hang", stand="Yew", craft=None)
    table.post("/api/rig/file/last-good")
    assert table.hanging == {"Oak": "Blue", "Ash": None, "Elm": None}


def test_a_craft_hangs_from_one_stand_that_exists(table):
    table.play("open-sky")
    for path, body, message in [
        ("settings", {"stands": {"1": "Red", "2": "Red"}}, "only one stand"),
        ("stands/hang", {"stand": "9", "craft": "Red"}, "no stand"),
        ("stands/hang", {"stand": "1", "craft": "Mauve"}, "no craft"),
        ("stands/manual", {"stand": "9", "manual": True}, "no stand"),
    ]:
        assert message in table.post(f"/api/{path}", 422, **body)["error"]
