"""Stands with no motors: the question, the list to tick, and sharing a table with motors."""

import re

import pytest

from ballonet.rig.files import read_config
from tests.support.fixtures import WiredTable

PEGS = {"unit": {"name": "peg", "inches": 3}, "rate": 3}
TWO = [{"name": "Red", "altitude": 6}, {"name": "Blue", "altitude": 9, "x": 10}]
QUESTION = "What holds your models up?"
MIXED = (
    'driver = "simulated"\n[[stand]]\nname = "1"\ntravel_mm = 600\n[[board]]\ndriver = "hand"\n'
    '[[stand]]\nname = "rod"\nboard = "hand"\ntravel_mm = 600\n'
)


def rows(table, who=None):
    return (who or table.referee).get("/api/stands/list").json["stands"]


def due(table, who=None):
    return [row["text"] for row in rows(table, who) if not row["done"]]


def tick(table, *craft, **more):
    names = craft or [row["craft"] for row in rows(table)]
    return table.post("/api/stands/tick", craft=dict.fromkeys(names), **more)


@pytest.fixture
def hands(table):
    table.post("/api/stands/choose", stands="hand")
    return table


@pytest.fixture
def pegs(hands):
    """Two craft, whose stands have been set."""
    hands.play("open-sky", house=PEGS, craft=TWO, display_ceiling=18)
    assert due(hands) == ["Set Red to 2 pegs.", "Set Blue to 3 pegs."]
    tick(hands)
    assert due(hands) == []
    return hands


@pytest.mark.parametrize("answer", ["motors", "hand", "looking"])
def test_the_question_is_asked_once(table, answer):
    assert QUESTION in table.page("/games")
    table.post("/api/stands/choose", stands=answer)
    assert table.state["mode"] == ("setup" if answer == "motors" else "game")
    table.restart()
    assert QUESTION not in table.page("/games")
    assert table.state["rig"]["kind"] == ("hand" if answer == "hand" else "simulated")


def test_it_can_be_ignored_and_is_never_put_to_the_owner_of_a_rig_file(table):
    table.play("open-sky").do("set_altitude", craft="Red", altitude=2)
    table.wait(5)
    assert table.heights[0] == pytest.approx(50.8, abs=0.1)
    assert "Stands to change" not in table.page()
    version = re.search(r'"stands": "hand", "version": "(\w+)"', table.page("/games"))[1]
    table.fit(MIXED)
    assert QUESTION not in table.page("/games")
    table.post("/api/stands/choose", 409, stands="hand", version=version)
    assert table.folder.rig_file.read_text() == MIXED


def test_the_answer_can_be_changed_and_the_rig_file_comes_back(table):
    motors = 'driver = "simulated"\n[[stand]]\nname = "1"\ntravel_mm = 600\n'
    table.fit(motors).play("open-sky", craft=TWO).wait(5)
    heights = table.heights
    table.post("/api/stands/choose", stands="both")
    assert (table.heights, due(table)) == (heights, ["Set Blue to mark 9."])
    table.post("/api/stands/choose", 422, stands="both")
    table.post("/api/stands/choose", stands="looking")
    assert (table.folder.rig_file.exists(), len(table.stands), due(table)) == (False, 4, [])
    table.post("/api/rig/file/previous")
    assert table.folder.rig_file.read_text().startswith(motors)
    assert table.state["mode"] == "waiting"
    assert ">Play: stands will move<" in table.page("/games")
    table.post("/api/stands/choose", stands="hand")
    assert ">Play<" in table.page("/games")


def test_the_most_craft_all_have_stands_and_no_page_talks_of_motors(hands):
    hands.play("open-sky", craft=[{"name": f"No {n}"} for n in range(24)])
    assert len(due(hands)) == 24
    hands.play("open-sky")
    for path in ("/", "/games", "/table", "/screen", "/arrange", "/form/craft", "/rig/scale"):
        talk = r"[Mm]otor|\bmm\b|imulat|\bHome\b|will (?:move|park)|Manual|no stand|Set up the rig"
        assert re.findall(talk, hands.page(path)) == [], path
    assert not hands.state["rig"]["needs_home"]
    assert "no homing" in hands.post("/api/rig/home", 422)["error"]
    assert {found["level"] for found in hands.referee.get("/api/health").json["findings"]} == {"ok"}


def test_undo_and_a_restart_leave_the_list_right(pegs):
    pegs.do("order", craft="Red", order="climb")
    pegs.do("next_turn")
    assert due(pegs) == ["Raise Red to 3 pegs."]
    pegs.do("undo")
    assert due(pegs) == []
    pegs.do("redo")
    pegs.restart()
    assert due(pegs) == ["Raise Red to 3 pegs."]
    tick(pegs, "red")
    pegs.restart()
    assert [(row["text"], row["done"]) for row in rows(pegs)] == [("Raise Red to 3 pegs.", True)]
    tick(pegs, "Red", done=False)
    assert due(pegs) == ["Raise Red to 3 pegs."]
    tick(pegs, "Red")
    pegs.do("undo")
    assert due(pegs) == ["Lower Red to 2 pegs."]


def test_a_stand_left_unticked_for_a_turn_may_be_anywhere(pegs):
    for order in ("climb", "climb", "descend", "descend"):
        pegs.do("order", craft="Red", order=order)
        pegs.do("next_turn")
    assert (pegs.state["craft"]["Red"]["altitude"], due(pegs)) == (6, ["Set Red to 2 pegs."])


def test_a_tick_on_an_older_list_does_not_count(pegs):
    pegs.do("set_altitude", craft="Red", altitude=12)
    seen = {"Red": rows(pegs)[0]["version"]}
    pegs.do("undo")
    assert "has changed" in pegs.post("/api/stands/tick", craft=seen)["told"]
    assert due(pegs) == ["Set Red to 2 pegs."]
    pegs.play("open-sky", house=PEGS, craft=TWO)
    pegs.post("/api/stands/tick", 409, craft={"Red": None}, game=1)
    assert len(due(pegs)) == 2


def test_craft_come_and_go(pegs):
    pegs.do("remove_craft", craft="Blue")
    assert due(pegs) == ["Take Blue off the table."]
    tick(pegs, "Blue")
    assert due(pegs) == []
    pegs.do("undo")
    pegs.do("add_craft", name="Gold", altitude=3)
    assert due(pegs) == ["Set Blue to 3 pegs.", "Set Gold to 1 peg."]


def test_a_player_sees_and_ticks_only_his_own(pegs):
    player = pegs.seat("Red")
    for craft in ("Red", "Blue"):
        pegs.do("set_altitude", craft=craft, altitude=15)
    assert "Raise Red" in player.get("/").text
    assert "Raise Blue" not in player.get("/").text
    tick(pegs, "Blue", status=403, who=player)
    tick(pegs, "Red", status=401, who=pegs.app.test_client())
    tick(pegs, "Pink", status=422)
    tick(pegs, "Red", who=player)
    assert (due(pegs, player), due(pegs)) == ([], ["Raise Blue to 5 pegs."])


@pytest.fixture
def flying(hands):
    house = PEGS | {"types": {"Scout": {"speed": 5}}}
    hands.play("open-sky", house=house, craft=[{"name": "Red", "type": "Scout", "altitude": 6}])
    tick(hands)
    return hands


def test_a_slide_starts_where_the_last_tick_left_the_stand(flying):
    north, south = ["Slide Red 5 in north."], ["Slide Red 5 in south."]
    steps = ("next_turn", north), ("next_turn", north), ("undo", south), ("undo", south)
    for do, slide in (*steps, ("redo", north)):
        flying.do(do)
        assert due(flying) == slide
        tick(flying)
        assert due(flying) == []
    tick(flying, done=False)
    assert due(flying) == north
    flying.do("undo")
    assert due(flying) == []


def test_a_slide_that_is_left_unticked_for_a_turn_becomes_a_place(flying):
    flying.do("move", craft="Red")
    flying.do("next_turn")
    assert due(flying)[0].startswith("Red belongs ")
    tick(flying)
    flying.do("next_turn")
    assert due(flying) == ["Slide Red 5 in north."]


def test_a_craft_that_is_dragged_to_its_model_has_no_slide(flying):
    flying.do("adjust", craft="Red", set={"x": 9}, already_there=True)
    assert due(flying) == []


def test_a_player_rolls_his_own_dice_on_a_table_with_dots_in_its_name(hands):
    rolls = {"A.A. fire": {"dice": "1d100", "results": [{"up_to": 100}]}}
    hands.play("open-sky", house={"rolls": rolls}, craft=[{"name": "No. 1"}])
    dice = {"no. 1.A.A. fire": [37]}
    hands.do("roll", 200, hands.seat("No. 1"), craft="No. 1", name="A.A. fire", dice=dice)
    assert "37 (d100 rolled by a player)" in hands.page()


def test_the_printed_scale_reaches_the_highest_types_ceiling(hands):
    house = PEGS | {"types": {"Scout": {"ceiling": 12}}}
    hands.play("open-sky", house=house, craft=TWO, display_ceiling=18)
    assert "12 pegs" in hands.page("/rig/scale")


def test_slides_are_on_the_same_list(pegs):
    pegs.do("adjust", craft="Red", set={"x": 4, "altitude": 9})
    assert due(pegs) == ["Raise Red to 3 pegs. Slide it 4 in east."]
    tick(pegs)
    pegs.do("next_turn")
    assert rows(pegs) == []


def test_the_countdown_waits_for_no_tick(hands):
    hands.play("open-sky", craft=TWO)
    hands.post("/api/seats/countdown", on=True)
    for craft in ("Red", "Blue"):
        hands.post("/api/seats/ready", who=hands.seat(craft), craft=craft)
    hands.wait(5.5)
    hands.session.countdown.join()
    assert (hands.state["turn"], len(due(hands))) == (2, 2)


def marks_printed(table):
    """Each label's height in millimetres, with the strips joined. An inch outranks a centimetre."""
    found, page = {}, table.page("/rig/scale")
    for height, number, strip in re.findall(r'(?s)"([\d.]+)" data-strip="(\d+)">(.*?)</svg>', page):
        for y, label in re.findall(r'd="M\d+ ([-\d.]+)h[-\d]+"/>\s*<text[^>]*>([^<]+)', strip):
            found[label] = (int(number) - 1) * 215 + float(height) - float(y)
    return found


@pytest.mark.parametrize(
    ("house", "rise", "words", "label", "mm"),
    [
        ({}, None, "40 in", "40", 40 * 25.4),
        ({}, 12, "mark 40", "40", 40 / 50 * 12 * 25.4),
        ({"unit": {"name": "peg", "inches": 4}}, None, "10 pegs", "10", 40 * 25.4),
        ({"unit": {"name": "peg", "inches": 4}}, 25, "10 pegs", "10", 20 * 25.4),
        ({"levels": {"Cloud": 40}}, 25, "Cloud", "Cloud", 20 * 25.4),
        ({"levels": {"Cloud": 30}}, None, "mark 40", "40", 40 * 25.4),
    ],
)
def test_the_printed_scale_has_the_mark_that_the_page_names(hands, house, rise, words, label, mm):
    hands.play("open-sky", house=house, craft=[{"name": "Red", "altitude": 40}])
    hands.post("/api/stands/rod", rise=rise)
    assert due(hands) == [f"Set Red to {words}."]
    assert marks_printed(hands)[label] == pytest.approx(mm, abs=0.01)


def test_a_new_scale_lists_every_stand_again_and_a_rod_has_a_top(pegs):
    pegs.post("/api/stands/rod", rise=12)
    pegs.do("set_altitude", craft="Blue", altitude=30)
    assert due(pegs) == ["Lower Red to 2 pegs.", "Raise Blue to 6 pegs, as far as it goes."]


def test_the_display_loop_and_the_visitors_play_on_the_screen(pegs):
    pegs.do("set_altitude", craft="Red", altitude=12)
    pegs.post("/api/loop/start", scenario="open-sky", seconds=1)
    pegs.wait(2.5)
    assert pegs.session.owner.loop.match.state.turn > 1
    assert "Stands to change" not in pegs.page()
    pegs.post("/api/visitors/start")
    pegs.wait(12)
    flown = pegs.session.owner.visitors.round
    assert any(balloon.flight.height > 0 for balloon in flown.balloons)
    pegs.post("/api/visitors/end")
    assert (pegs.state["mode"], due(pegs)) == ("game", ["Raise Red to 4 pegs."])


def test_a_backup_brings_the_hand_stands_but_no_ticks(pegs):
    backup = pegs.referee.get("/api/backup").data
    pegs.post("/api/stands/choose", stands="looking")
    assert pegs.referee.post("/api/backup", data=backup).status_code == 200
    assert (pegs.state["mode"], len(due(pegs))) == ("game", 2)


def test_a_manual_stand_is_listed_until_its_motor_has_it_again(table):
    table.play("open-sky", craft=TWO)
    table.post("/api/stands/manual", stand="1", manual=True)
    assert due(table) == ["Set Red to 6 in above the table."]
    for lend_to_the_motor in (
        lambda: table.post("/api/stands/manual", stand="1", manual=False),
        lambda: [table.post(f"/api/setup/{step}") for step in ("begin", "cancel")],
    ):
        tick(table)
        assert due(table) == []
        lend_to_the_motor()
        table.post("/api/stands/manual", stand="1", manual=True)
        table.post("/api/settings", rest="fly")
        assert due(table) == ["Set Red to 6 in above the table."]


def test_a_motors_slide_is_listed_once_it_is_at_rest(table):
    table.fit(MIXED).play("open-sky", craft=TWO).wait(5)
    table.page()
    table.do("adjust", craft="Red", set={"x": 4, "altitude": 30})
    assert "Hands off Red" in table.page()
    assert "Slide Red" not in table.page()
    assert due(table)[0] == "Hands off Red: its stand is moving."
    table.wait(8)
    assert "<b>Slide Red 4 in east.</b>" in table.page()


def test_real_boards_home_stop_and_park_as_before_beside_hand_stands(wired):
    rod = '[[board]]\ndriver = "hand"\n[[stand]]\nname = "rod"\nboard = "hand"\ntravel_mm = 100\n'
    wired.post("/api/rig/file", text=WiredTable.rig_file() + rod)
    assert "The stands' heights are unknown" in wired.page("/rig")
    wired.flying().do("add_craft", name="Pink", altitude=10)
    assert [round(wired.true_mm(name)) for name in "123"] == [40, 60, 80]
    assert due(wired) == ["Set Gold to mark 0.", "Set Pink to mark 10."]
    assert not wired.state["rig"]["needs_home"]
    for path, more in (("home", {}), ("bob", {}), ("nudge", {"mm": 5})):
        assert "no motor" in wired.post(f"/api/rig/{path}", 422, stand="rod", **more)["error"]
    wired.post("/api/rig/stop")
    pulses = wired.pulses
    wired.do("set_altitude", craft="Red", altitude=40)
    tick(wired)
    wired.wait(1)
    assert wired.pulses == pulses
    wired.post("/api/rig/resume")
    assert "told" not in wired.post("/api/settings", rest="park")
    assert ("The stands are parked." in wired.settle().page(), due(wired)) == (True, [])


def test_the_wizard_proves_the_motors_alone_and_keeps_the_hand_stands(table):
    table.fit(MIXED, home=False).post("/api/setup/begin")
    table.post("/api/setup/keep")
    motors = table.session.rig._boards.attached[0].driver
    for on in (True, False):
        motors.stands["1"].switch_forced = on or None
        motors.set_motor_power(not on)
        table.wait(0.2)
    assert "Stand rod" not in table.page("/rig/setup")
    table.post("/api/setup/direction", 422, stand="rod", rose=True)
    table.post("/api/setup/direction", stand="1", rose=True)
    table.post("/api/rig/home")
    table.wait(5)
    table.post("/api/setup/move", stand="1", mm=120)
    table.wait(7)
    table.post("/api/setup/measure", stand="1", mm=120)
    table.post("/api/setup/test")
    table.wait(30)
    table.post("/api/setup/save")
    saved = read_config(table.folder.rig_file)
    assert ([s.name for s in saved.motor_stands], saved.hand_stand_names) == (["1"], {"rod"})


def test_a_first_motor_joins_the_hand_stands(hands):
    hands.post("/api/stands/choose", stands="motors")
    assert "Go over the present rig" not in hands.page("/rig/setup")
    hands.post("/api/setup/keep", 422)
    hands.post("/api/setup/build", build="uno-table", stands=1, port="loop://")
    draft = hands.session.rig.config
    assert (len(draft.motor_stands), draft.has_hand_stands) == (1, True)
    hands.post("/api/setup/cancel")
    assert (hands.state["rig"]["kind"], hands.state["mode"]) == ("hand", "game")
