import html
import json
import re
from contextlib import ExitStack, closing
from itertools import pairwise
from pathlib import Path

import pytest

from ballonet import games
from ballonet.session import library
from ballonet.session.playback import misses
from ballonet.session.scenario import open_scenario
from ballonet_web.streams import STREAMS_FOR_WATCHERS
from tests.support.service import KEY, Service, until


def test_the_state_has_the_promised_shape(table):
    assert table.state["turn"] is None
    assert "No game" in table.do("next_turn", 409)["error"]
    state = table.play("first-ascent").state
    assert {
        "turn",
        "wind",
        "craft",
        "answer",
        "log",
        "refused",
        "revision",
        "pending",
        "rig",
    } <= set(state)
    assert {"name", "craft", "target_mm", "position_mm", "state"} <= set(state["rig"]["stands"][0])
    assert (state["rig"]["stopped"], len(state["rig"]["stands"])) == (False, 4)


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        (b"{", 400, "not valid JSON"),
        (b"[]", 400, "table of keys"),
        (b'{"do": "set_wind", "speed": NaN}', 400, "NaN"),
        (b'{"do": "set_wind", "speed": 1e999}', 400, "not valid JSON"),
        (b'{"do": "add_craft", "name": "\\ud800"}', 400, "not valid JSON"),
        (b"[" * 2000, 400, "nested"),
        (b" " * 64_001, 413, "64 kB"),
        (b'{"do": "next_turn", "revision": "soon"}', 400, "revision"),
        (b'{"do": "bomb", "craft": "Boreas", "target_class": 1}', 422, "aloft"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_request_says_why_and_changes_nothing(table, body, status, message):
    before = table.play("first-ascent").state
    response = table.referee.post("/api/commands", data=body)
    assert (response.status_code, table.state) == (status, before)
    assert message in response.json["error"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://elsewhere.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "elsewhere.example"}, 403),
        ({"Authorization": "Bearer wrong"}, 401),
        ({"Host": "10.42.0.1", "Origin": "http://10.42.0.1"}, 200),
        ({"Host": "[fe80::1]:8080"}, 200),
        ({"Host": "Ballonet.local"}, 200),
    ],
)
def test_who_may_ask_and_from_where(table, headers, status):
    headers = {"Authorization": f"Bearer {KEY}"} | headers
    client = table.play("open-sky").app.test_client()
    assert (
        client.post("/api/commands", json={"do": "next_turn"}, headers=headers).status_code
        == status
    )


def test_the_key_is_made_once_kept_private_and_never_shown(table, monkeypatch):
    for path in ("/", "/screen", "/card", "/table", "/api/state"):
        assert KEY not in table.play("open-sky").referee.get(path).text
    monkeypatch.delenv("BALLONET_REFEREE_KEY")
    assert table.folder.referee_key() == table.folder.referee_key() != KEY
    assert (table.folder.path / "referee.key").stat().st_mode & 0o077 == 0
    (table.folder.path / "referee.key").write_text(" \n")
    assert len(table.folder.referee_key()) > 20


def test_the_hotspots_password_is_shown_only_while_it_is_up(table, monkeypatch, mocker):
    monkeypatch.setenv("BALLONET_WIFI_PASSWORD", "opensesame")
    for address, shown in (("192.0.2.7", False), ("10.42.0.1", True)):
        mocker.patch("ballonet_web.addresses.own_address", return_value=address)
        page = table.referee.get("/card").text
        assert ("opensesame" in page, f"{address}/join" in page) == (shown, True)


def test_a_scenarios_steps_can_be_posted_as_they_stand(table):
    scenario = open_scenario(str(Path(__file__).parents[1] / "cases/steampunk-engineer.toml"))
    table.session.new_game(scenario)
    for step in scenario.step:
        assert list(misses(step["expect"], table.do(**step))) == []


def test_only_the_asker_hears_an_answer(table):
    assert (
        "range of 26 in"
        in table.play("relief-column").do("range", craft="Lookout", distance=24)["told"]
    )
    assert "range of" not in table.referee.get("/screen").text + json.dumps(table.state)


@pytest.mark.parametrize("name", library.built_in())
def test_every_page_and_form_renders_in_both_units(table, name):
    match = table.play(name).session.view.match
    pages = ["/", "/screen", "/table", "/rig", "/reference", "/report/1", f"/scenario?name={name}"]
    pages += [f"/form/{which}" for which in ("wind", "house", "craft")]
    for craft in match.state.craft:
        pages.append(f"/form/adjust?craft={craft}")
        forms = [offer.action for offer in match.briefing(craft).offers if offer.action.ask]
        pages += [f"/form/action?craft={craft}&action={action.id}" for action in forms]
        pages += [f"/form/action?craft={craft}&label={action.label}" for action in forms]
    for units in ("in", "cm"):
        table.referee.set_cookie("units", units)
        assert [path for path in pages if table.referee.get(path).status_code != 200] == []


@pytest.mark.parametrize("rules", games.NAMES)
def test_every_named_ruling_and_stand_in_is_on_the_page_with_its_reason(table, rules):
    table.play(next(name for name, s in library.built_in().items() if s.rules == rules))
    form = table.referee.get("/form/house").text
    for name, field in games.load(rules).house.model_fields.items():
        # A steady wind means nothing to a game that never rolls one.
        if (rules, name) in (("pallone", "steady_wind"), ("freeplay", "steady_wind")):
            continue
        assert f'data-field="{name}"' in form
        assert field.description in html.unescape(form)


def test_craft_in_one_place_have_their_names_apart_on_the_map(table):
    names = table.play("open-sky", house={"types": {"Kite": {"speed": 1}}}).state["craft"]
    for name in names:
        table.do("adjust", craft=name, set={"x": 0, "y": 0, "type": "Kite"})
    drawn = table.referee.get("/").text.partition('class="map"')[2]
    # A name further off than just above or below would be taken for another piece's.
    rows = sorted(map(float, re.findall(rf'y="(\S+)">(?:{"|".join(names)})<', drawn)))
    assert len(rows) == 2
    assert min(below - above for above, below in pairwise(rows)) > 2.5


def test_the_event_stream_tells_of_changes_and_keeps_places_for_seats(tmp_path):
    with Service(tmp_path, "open-sky") as service, ExitStack() as stack:

        def listen(**headers):
            link = stack.enter_context(closing(service.connect()))
            link.request("GET", "/api/events", headers=headers)
            return stack.enter_context(link.getresponse())

        statuses = [listen().status for _ in range(STREAMS_FOR_WATCHERS + 1)]
        assert statuses == [200] * STREAMS_FOR_WATCHERS + [503]
        stream = listen(Authorization=f"Bearer {KEY}")
        revision = service.do("set_altitude", craft="Red", altitude=9)["revision"]
        news = (json.loads(line[5:]) for line in stream if line.startswith(b"data:"))
        assert next(n for n in news if 0 < n["altitudes"][0] < 9)["revision"] == revision
        assert (
            service.request(
                "POST", "/api/rig/stop", key=None, headers={"Origin": "http://x.example"}
            )[0]
            == 403
        )
        assert not service.state()["rig"]["stopped"]
        stack.close()
        until(lambda: listen().status == 200)


@pytest.mark.parametrize(
    ("came_from", "leads_to"),
    [
        ("http://localhost/screen", "http://localhost/screen"),
        ("http://localhost.example/screen", "/"),
        ("", "/"),
    ],
)
def test_stop_from_a_plain_form_leads_back_to_our_own_page(table, came_from, leads_to):
    reply = table.app.test_client().post("/api/rig/stop?then=page", headers={"Referer": came_from})
    assert (reply.status_code, reply.location) == (303, leads_to)
    assert table.state["rig"]["stopped"]
