"""What the pages make of a club's rules: F1, F4 and F5."""

import html
import json
import re

from ballonet.session import playback
from ballonet.session.scenario import Scenario

FROM_A_PAGE = {"Prefer": "return=minimal"}
#: Every height is a multiple of 7 in, and so is no distance but those from the table's edges.
PEGS = {
    "title": "Pegs",
    "rules": "freeplay",
    "seed": 1,
    "display_ceiling": 35,
    "house": {
        "unit": {"name": "peg", "inches": 7},
        "rate": 7,
        "ceiling": 49,
        "levels": {"Cloud": 28},
        "types": {
            "Scout": {
                "climb": 1,
                "dive": "1d2",
                "ceiling": 5,
                "speed": 3,
                "counters": {"hull": {"start": 12, "wrecked_at": 0}, "<fuel>": {"start": 5}},
            }
        },
        "rolls": {"Flak": {"dice": "1d2", "results": [{"up_to": 2, "height": -1}]}},
    },
    "craft": [
        {"name": "Red", "type": "Scout", "altitude": 14, "x": -9},
        {"name": "Blue", "type": "Scout", "altitude": 21, "x": 9},
    ],
    "ground": [{"name": "Fort", "kind": "target", "x": 1, "y": 8, "radius": 2}],
    "goal": [{"when": "wreck", "at": "Blue", "side": "Red"}],
}
PAGES = ("/", "/poll/", "/screen", "/poll/screen", "/report/1", "/reference", "/form/goals")
REFEREES_PAGES = ("/table", "/arrange", "/set-up-map")


def start(table, **changes):
    table.session.new_game(Scenario(**PEGS | changes))


def text_of(client, path):
    response = client.get(path)
    assert response.status_code == 200
    return html.unescape(response.text)


def heights_in_inches(text):
    text = text.replace("One peg is 7 in.", "")
    found = re.finditer(r"(?<![\d.])(\d+(?:\.\d+)?) in\b(?! from| by)", text)
    return [text[each.start() - 40 : each.end()] for each in found if float(each[1]) % 3.5 == 0]


def test_f1_no_page_gives_a_height_in_inches(table):
    start(table)
    clients = table.referee, table.seat("Red"), table.app.test_client()

    def scan():
        texts = [text_of(client, path) for client in clients for path in PAGES]
        texts += [text_of(table.referee, path) for path in REFEREES_PAGES]
        assert heights_in_inches("\n".join(texts)) == []

    scan()
    table.do("order", craft="Red", order="climb", to=35)
    table.do("order", craft="Blue", order="climb")
    table.do("next_turn")
    table.do("roll", craft="Red", name="Flak")
    table.do("set_altitude", craft="Red", altitude=7)
    table.do("adjust", craft="Red", set={"altitude": 21, "x": 2})
    table.do("set_house", set={"ceiling": 42, "levels": {"Cloud": 28, "Top": 42}})
    scan()
    page = table.page()
    for words in (
        "Red is ordered to climb to 5 pegs.",
        "Blue rises 1 peg, to Cloud.",
        "Red flies 3 in north.",
        "altitude 3 pegs, east of centre 2 in",
        "ceiling 6 pegs, levels (Top) 6 pegs",
        '<p class="altitude">Cloud</p>',
    ):
        assert words in page
    assert table.state["craft"]["Red"]["altitude"] == 21
    table.do("adjust", craft="Blue", set={"wrecked": True}, preview=True)
    assert "Its model goes from Cloud to 0 pegs." in table.page()


def test_f1_distances_follow_the_phone_and_a_program_is_answered_in_inches(table):
    start(table)
    table.do("order", craft="Red", order="climb")
    table.do("next_turn")
    table.referee.set_cookie("units", "cm")
    assert "Red rises 1 peg, to 3 pegs." in table.page()
    assert "Red flies 7.6 cm north." in table.page()
    table.referee.delete_cookie("units")
    too_high = {"do": "order", "craft": "Red", "order": "climb", "to": 70}
    refused = table.referee.post("/api/commands", json=too_high, headers=FROM_A_PAGE)
    assert refused.json["error"] == "The ceiling is 5 pegs."
    assert table.post("/api/commands", 422, **too_high)["error"] == "The ceiling is 35 in."


def test_f1_each_game_keeps_its_own_measure(table):
    start(table)
    table.do("set_altitude", craft="Red", altitude=7)
    assert "Red goes to 1 peg." in table.page()
    table.play("open-sky").do("set_altitude", craft="Red", altitude=7)
    assert "Red goes to 7 in." in table.page()
    assert "Red goes to 1 peg." in table.page("/report/1")
    table.post("/api/games/replay", game=1)
    assert "Red: 2 pegs" in table.page("/screen")


def test_f1_the_command_line_tells_heights_in_the_unit_and_its_json_in_inches():
    steps = [{"do": "set_altitude", "craft": "Red", "altitude": height} for height in (7, 70)]
    _, done, refused = playback.play(Scenario(**PEGS, step=steps), "pegs")
    assert done.sentences == ["Red goes to 1 peg."]
    assert done.printed["log"] == ["Red goes to 7 in."]
    assert refused.sentences == ["Refused: The ceiling is 5 pegs."]


def test_f1_the_side_view_is_ruled_at_levels_or_at_whole_units(table):
    def marks():
        return re.findall(r'class="tick"[^>]*>([^<]*)', table.page())

    start(table)
    assert marks() == ["Cloud"]
    table.do("set_house", set={"levels": {}})
    assert marks() == ["2 pegs", "5 pegs"]


def test_f5_counters_are_bars_on_the_card_the_overview_the_screen_and_the_report(table):
    start(table)
    table.do("count", craft="Blue", counter="hull", by=-3)
    bar = '<dt>hull</dt><dd><i style="--share:0.75"></i><b>9</b></dd>'
    for page in (
        table.referee.get("/"),
        table.seat("Red").get("/"),
        table.referee.get("/report/1"),
    ):
        assert page.text.count(bar) == 1
        assert "<dt>&lt;fuel&gt;</dt>" in page.text
    data = re.search(r'(?s)id="show-data">(.*?)</script>', table.referee.get("/screen").text)[1]
    assert json.loads(data)["craft"][1]["bars"] == [["hull", 9, 0.75], ["<fuel>", 5, 1]]


def test_f4_the_map_and_the_compass_come_only_with_a_use_for_them(table):
    def shown():
        phone, screen, report = map(table.page, ("/", "/screen", "/report/1"))
        windy = {bool(re.search(r"[Ww]ind (is|calm|\d)", p)) for p in (phone, screen, report)}
        assert len(windy | {'class="compass"' in page for page in (phone, screen)}) == 1
        return {"map": 'id="map"' in phone, "wind": windy.pop()}

    table.play("open-sky", wind={"speed": 0}).do("next_turn")
    assert shown() == {"map": False, "wind": False}
    assert "Set wind…" in table.page()
    assert 'href="/arrange"' in table.page()
    table.do("set_wind", speed=5)
    assert shown() == {"map": False, "wind": True}
    table.do("add_feature", name="Wood", kind="wood", x=0, y=0, radius=3)
    assert shown() == {"map": True, "wind": True}
    start(table, ground=[], goal=[])
    assert 'id="map"' in table.page()
