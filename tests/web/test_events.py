"""Events in the API, and their wording on the pages."""

import json
import re
import shutil
from pathlib import Path

import pytest

from ballonet import games
from ballonet.session.rows import events_of

FIXTURES = Path(__file__).parents[1] / "fixtures"


def bomber(table, name="Zephyr", altitude=10):
    craft = [{"name": name, "altitude": altitude, "load": "bombs"}]
    table.play("first-ascent", craft=craft, wind={"toward": 90, "speed": 5})
    table.referee.set_cookie("units", "cm")


def test_events_are_served_beside_the_log(table):
    assert table.state["events"] == []
    bomber(table)
    table.do("order", craft="Zephyr", order="climb")
    reply = table.do("move", craft="Zephyr", dice={"Zephyr.climb": [3, 4]})
    rolled, rose, travelled = reply["events"]
    assert rose == {
        "kind": "rose",
        "craft": "Zephyr",
        "values": {"distance": 7, "altitude": 17},
        "moment": None,
        "stand_in": False,
        "text": "Zephyr rises 7 in, to 17 in.",
    }
    assert (rolled["values"]["faces"], rolled["values"]["by"]) == ([3, 4], "player")
    assert travelled["values"] == {"verb": "drifts", "distance": 5, "toward": 90}
    assert [event["text"] for event in reply["events"]] == reply["log"]
    assert "by hand" in table.referee.get("/screen").text
    assert table.do("next_turn", own_dice=True)["events"] == []
    table.restart()
    assert table.state["events"] == reply["events"]


def test_a_games_events_come_in_pages_and_say_what_is_undone(table):
    table.play("first-ascent").play("open-sky")
    for altitude in (1, 2):
        table.do("set_altitude", craft="Red", altitude=altitude)
    table.do("undo")
    table.do("next_turn")
    table.play("first-ascent")
    page, found = {"next": 2, "more": True}, []
    while page["more"]:
        page = table.app.test_client().get(f"/api/games/2/events?limit=1&after={page['next']}").json
        found += [(e["revision"], e["turn"], e["kind"], e["undone"]) for e in page["events"]]
    assert found == [
        (3, 1, "height_set", False),
        (4, 1, "height_set", True),
        (5, 1, "undone", False),
        (6, 2, "turn_began", False),
    ]
    beyond = table.referee.get("/api/games/2/events?after=9").json
    assert beyond == {"events": [], "next": 9, "more": False}


@pytest.mark.parametrize(
    ("query", "status"),
    [
        ("9/events", 422),
        ("1/events?after=soon", 400),
        ("1/events?after=-1", 400),
        (f"1/events?after={10**30}", 400),
        ("1/events?limit=501", 400),
    ],
)
def test_a_bad_request_for_events_is_explained(table, query, status):
    response = table.play("open-sky").referee.get(f"/api/games/{query}")
    assert (response.status_code, list(response.json)) == (status, ["error"])


def test_centimetres_come_from_values_and_not_from_words(table):
    name = "4 in Hand"
    bomber(table, name)
    told = table.do("bomb", craft=name, target_class=1)["told"]
    assert told == (
        "4 in Hand bombs everyone within 5.1 cm: fire as artillery with 12 figures at 25.4 cm, "
        "against class 1, with 1 in its favour."
    )
    assert table.do("bomb", 422, craft=name, target_class=1)["error"].startswith(name)
    refusal = table.do("order", 422, craft=name, order="climb", to=5)["error"]
    assert refusal.startswith("4 in Hand is at 25.4 cm.")
    table.do("hit", craft=name, hits=12, preview=True)
    table.restart()
    table.referee.set_cookie("units", "cm")
    page = table.referee.get("/").text
    assert f"Undo: {told}" in page
    assert "4 in Hand is shot to ribbons, and falls 25.4 cm." in page
    assert "Drifts 12.7 cm east when aloft." in page
    assert told in table.referee.get("/report/1").text


def test_the_built_in_games_lengths_are_never_found_by_reading(table, mocker):
    mocker.patch("ballonet.rules.prose._LENGTH", "(?!)()")
    table.referee.set_cookie("units", "cm")
    for name in ("relief-column", "eyes-of-the-army", "toll-road", "three-for-the-border"):
        table.play(name, briefing="", wind={"toward": 90, "speed": 3}).do("next_turn")
        assert re.findall(r"\d in\b", table.referee.get("/").text) == []


def test_rows_from_before_events_read_as_they_did(table):
    table.stack.close()
    shutil.copy(FIXTURES / "journal-1.sqlite3", table.folder.journal)
    table.restart()
    table.referee.set_cookie("units", "cm")
    reports = ""
    for game in range(1, 6):
        with table.session.store.disk() as journal:
            rows = journal.recent(game, 100)
        assert not any("events" in row.event for row in rows)
        served = table.referee.get(f"/api/games/{game}/events").json["events"]
        assert [e["text"] for e in served] == [line[0] for r in rows for line in r.event["log"]]
        assert {event.kind for row in rows for event in events_of(row)} == {"said"}
        reports += table.referee.get(f"/report/{game}").text
    assert " cm" in reports
    assert re.findall(r"\d in\b", reports) == []


def test_an_old_rows_roll_is_still_by_hand(table):
    bomber(table)
    match = table.session.view.match
    row = {key: value for key, value in match.last.event.items() if key != "events"}
    row["log"] = [["Zephyr, to climb: 7 (2d6 rolled by a player).", "Zephyr", [7], None]]
    with table.session.store.disk() as journal:
        journal.command(match.last, row, match.state.model_dump(mode="json"))
    table.restart()
    assert "Zephyr, by hand" in table.referee.get("/screen").text


def test_a_form_opens_by_id_or_by_label(table):
    bomber(table)
    path = "/form/action?craft=Zephyr&action=bomb-ask-target_class"
    assert path.replace("&", "&amp;") in table.referee.get("/").text
    by_label = table.referee.get("/form/action?craft=Zephyr&label=Bomb…")
    assert (by_label.status_code, by_label.text) == (200, table.referee.get(path).text)
    table.do("bomb", craft="Zephyr", target_class=2)
    assert table.referee.get(path).status_code == 409


def test_the_description_has_every_kind_and_no_dangling_reference(table):
    description = table.referee.get("/api/openapi.json").json
    schemas = description["components"]["schemas"]
    for rules, game in games.available().items():
        for name in game.vocabulary.kinds:
            schema = schemas.get(f"Event.{rules}.{name}") or schemas[f"Event.{name}"]
            fields = schema["properties"]["values"]["required"]
            assert fields == list(game.vocabulary.kinds[name].fields)
    assert set(re.findall(r'#/components/schemas/([^"]+)', json.dumps(description))) <= set(schemas)
    paged = description["paths"]["/api/games/{game}/events"]["get"]
    assert [parameter["name"] for parameter in paged["parameters"]] == ["game", "after", "limit"]


def test_the_docs_name_every_kind_that_games_share():
    page = (Path(__file__).parents[2] / "docs/events.md").read_text()
    common = games.load("freeplay").vocabulary.common
    assert [name for name in common if f"`{name}`" not in page] == []
