"""Choosing the Wi-Fi from the page, and what the screen and the card say of it."""

import html

import pytest

from ballonet.network.status import Network, Status
from ballonet_web.pages.network import wifi_link
from tests.support.pages import Page
from tests.support.service import KEY
from tests.support.wifi import HOTSPOT_PASSWORD, Router

TRAVEL = {"name": "Travel", "password": "open sesame"}


@pytest.fixture
def pi(pi):
    pi.routers["Travel"], pi.in_use = Router(), True
    return pi.wait()


def show(table, what):
    if what == "game":
        table.play("open-sky")
    elif what == "visitors":
        table.post("/api/visitors/start", playlist=[])


def public(table, path):
    return html.unescape(table.app.test_client().get(path).text)


@pytest.mark.parametrize("showing", ["welcome", "game", "visitors", "card"])
def test_an_open_page_follows_the_network_with_no_other_change(table, pi, showing):
    show(table, showing)
    path, watcher = "/card" if showing == "card" else "/screen", table.app.test_client()
    page = Page().poll(watcher, path)
    assert HOTSPOT_PASSWORD in page.html
    assert "10.42.0.1" in page.html
    pi.ask("network", "Travel", "open sesame", True)
    table.clock.now += 1
    shown = page.poll(watcher, path).html
    assert ("open sesame" in shown, "192.168.8.100" in shown) == (True, True)
    assert (HOTSPOT_PASSWORD in shown, "10.42.0.1" in shown) == (False, False)


def test_a_screen_opened_by_name_gives_phones_the_address(table, pi):
    assert "10.42.0.1/join" in public(table, "http://ballonet.local/screen")


def test_a_password_that_is_not_to_be_shown_is_nowhere(table, pi):
    table.post("/api/network/add", **TRAVEL, show_password=False)
    pi.wait()
    for path in ("/screen", "/card", "/network", "/api/network"):
        assert ("Travel" in table.page(path), "sesame" in table.page(path)) == (True, False)


def test_the_referees_card_has_both_networks(table, pi):
    table.post("/api/network/add", **TRAVEL)
    pi.wait()
    card = table.page("/card")
    for words in ("open sesame", "192.168.8.100/join", HOTSPOT_PASSWORD, "10.42.0.1/join"):
        assert words in card
    assert "turn mobile data off" in card
    assert HOTSPOT_PASSWORD not in public(table, "/card")


def test_the_card_has_no_network_but_the_chosen_one_and_the_hotspot(table, pi):
    pi.routers["Home"] = Router(password="my home's own")
    pi.ask("network", "Home", "my home's own", True).ask("network", "Travel", "open sesame", True)
    assert "my home's own" not in table.page("/card")


def test_a_wifi_code_escapes_what_would_end_a_field():
    assert wifi_link(Network('a;b:"c', "d\\e,f")) == r"WIFI:T:WPA;S:a\;b\:\"c;P:d\\e\,f;;"


def test_a_networks_name_stays_text(table, pi):
    pi.routers["<script>x"] = Router()
    pi.ask("network", "<script>x", "open sesame", True)
    for path in ("/network", "/card", "/screen"):
        text = table.referee.get(path).text
        assert ("&lt;script&gt;x" in text, "<script>x" in text) == (True, False)


def test_only_the_referee_has_the_page_whose_links_sign_him_in(table, pi):
    assert f"http://ballonet.local/referee?key={KEY}" in table.page("/network")
    player = table.play("open-sky").seat("Red")
    for path in ("/network", "/poll/network", "/api/network"):
        assert KEY not in player.get(path).text
    table.post("/api/network/choose", 403, player, use="hotspot")


def test_the_rig_is_stopped_before_phones_lose_their_stop(table, pi):
    table.post("/api/network/choose", use="hotspot")
    assert not table.state["rig"]["stopped"]
    table.post("/api/network/add", **TRAVEL)
    assert table.state["rig"]["stopped"]
    pi.wait()
    table.post("/api/rig/resume")
    table.post("/api/network/choose", use="hotspot")
    assert (table.state["rig"]["stopped"], pi.wait().on) == (True, "Ballonet")


def test_the_wifi_does_not_change_while_stands_move(table, pi):
    table.play("open-sky").post("/api/rig/home")
    table.wait(0.2)
    assert "come to rest" in table.post("/api/network/add", 422, **TRAVEL)["error"]
    assert pi.wait().on == "Ballonet"


def test_losing_the_wifi_holds_stands_that_move_once(table, pi):
    table.post("/api/network/add", **TRAVEL)
    pi.wait()
    table.post("/api/rig/resume")
    table.play("open-sky").wait(2)
    pi.routers["Travel"].is_on = False
    pi.wait()
    table.wait(2)
    assert not table.state["rig"]["stopped"]
    table.post("/api/rig/home")
    table.wait(1.1)
    assert table.state["rig"]["stopped"]
    assert "lost its Wi-Fi" in public(table, "/join")
    table.post("/api/rig/stop")
    assert "lost its Wi-Fi" not in public(table, "/join")
    # From a cable.
    table.post("/api/rig/resume")
    table.post("/api/rig/home")
    table.wait(1.1)
    assert not table.state["rig"]["stopped"]


@pytest.mark.parametrize("showing", ["welcome", "game", "visitors"])
def test_with_no_wifi_the_screen_has_no_dead_code(table, pi, mocker, showing):
    show(table, showing)
    Status().publish(pi.folder)
    mocker.patch("ballonet_web.addresses.own_address", return_value="127.0.0.1")
    screen = public(table, "/screen")
    assert ("No Wi-Fi just now" in screen, "QR code" in screen) == (True, False)


def test_a_second_change_waits_for_the_first(table, pi):
    Status(doing="Moving to Travel.").publish(pi.folder)
    assert "Moving to Travel" in table.post("/api/network/choose", 409, use="hotspot")["error"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"name": "  "}, "blank"),
        ({"name": "é" * 17}, "fewer with accents"),
        ({"name": "a\nb"}, "one line"),
        ({"name": "a\0b"}, "control character"),
        ({"password": "short"}, "8 to 63"),
        ({"password": ""}, "not safe"),
        ({"password": "it’s a secret"}, "cannot hold '’'"),
    ],
)
def test_a_mistake_is_named_and_stops_nothing(table, pi, change, cause):
    assert cause in table.post("/api/network/add", 400, **TRAVEL | change)["error"]
    assert (table.state["rig"]["stopped"], pi.wait().tried) == (False, ["Ballonet"])


def test_spaces_that_a_keyboard_adds_do_no_harm(table, pi):
    table.post("/api/network/add", name=" travel ", password="open sesame ")
    assert pi.wait().on == "Travel"


def test_a_network_is_forgotten_but_not_while_it_is_in_use(table, pi):
    table.post("/api/network/add", **TRAVEL)
    pi.wait()
    assert "Move it" in table.post("/api/network/forget", 422, name="travel")["error"]
    pi.routers["Travel"].is_on = False
    pi.wait(60)
    assert "on Ballonet, in place of Travel" in table.page("/rig")
    table.post("/api/network/forget", name="travel")
    assert (pi.wait().status.known, pi.status.choice) == ((), "any")
    assert "knows no Wi-Fi" in table.post("/api/network/forget", 422, name="Travel")["error"]


def test_a_laptops_wifi_is_left_to_its_owner(table):
    assert "Only a Pi" in table.post("/api/network/choose", 422, use="hotspot")["error"]
    assert 'href="/network"' not in table.page("/rig")
