import re
import signal

import pytest
from playwright.sync_api import expect

from ballonet import games
from ballonet.session import library
from tests.support.browser import SCREEN
from tests.support.service import SEEDED_PLAIN, Service, until


@pytest.fixture
def service(tmp_path):
    with Service(tmp_path, "first-ascent", program=SEEDED_PLAIN) as service:
        yield service


def test_the_drawing_follows_the_stand_and_the_pointer(service, device):
    watcher = device(service)
    assert not watcher.page.evaluate("isSecureContext")
    box = watcher.page.locator("[data-craft=Zephyr]").bounding_box
    ground = box()["y"]
    service.do("adjust", craft="Zephyr", set={"altitude": 12})
    service.do("set_wind", toward=90, speed=8)
    heights = set()
    until(lambda: heights.add(round(ground - box()["y"])) or service.state()["rig"]["settled"])
    assert len(heights) > 5
    needle = (
        "new DOMMatrix(getComputedStyle(document.querySelector('.needle')).transform).b > 0.999"
    )
    until(lambda: watcher.page.evaluate(needle))


@pytest.mark.parametrize("path", ["/join", "/report/1", "/nowhere", "/scenario?rules=freeplay"])
def test_held_follows_on_pages_that_do_not_change(service, device, path):
    referee = device(service, "referee").open(path)
    banner, page = referee.page.locator("#held"), referee.page
    for _ in range(2):
        service.post("/api/rig/stop")
        expect(banner).to_be_visible()
        expect(page.locator("body")).to_contain_class("stopped")
        service.post("/api/rig/resume")
        expect(banner).to_have_count(0)
    referee.tap("STOP").tap("Resume: stands will move")
    expect(page.locator("body")).not_to_contain_class("stopped")
    assert not service.state()["rig"]["stopped"]


def test_news_never_wipes_a_form_and_centimetres_go_both_ways(service, device):
    referee = device(service, "referee").tap("Use centimetres").sees("Use inches")
    referee.page.get_by_text("More").first.click()
    referee.tap("Adjust…").page.get_by_label("Altitude").fill("25,4")
    service.do("order", craft="Boreas", order="climb")
    referee.catch_up().audit().tap("Set: the stand may move").sees("25.4 cm", "Zephyr")
    assert service.state()["craft"]["Zephyr"]["altitude"] == 10
    expect(referee.page.locator("#more-0")).to_have_attribute("open", "")


def test_it_says_when_it_has_lost_the_table_and_recovers(tmp_path, device):
    with Service(tmp_path, "first-ascent", program=SEEDED_PLAIN) as service:
        referee = device(service, "referee")
        referee.page.clock.install()
        referee.page.reload()
        referee.page.clock.pause_at("2100-01-01")
    referee.page.clock.run_for(2900)
    assert referee.page.get_by_text("Out of touch").is_visible()
    referee.page.clock.resume()
    with Service(tmp_path, port=service.port) as service:
        service.do("next_turn")
        expect(referee.sees("Turn 2").page.get_by_text("Out of touch")).to_be_hidden()


@pytest.mark.parametrize("refuse", [lambda r: r.fulfill(status=503), lambda r: r.abort()])
def test_it_polls_when_there_is_no_stream(service, device, refuse):
    watcher = device(service)
    watcher.page.route("**/stream/**", refuse)
    watcher.page.reload()
    service.do("next_turn")
    watcher.sees("Turn 2")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_view_is_accessible(service, device, scheme):
    referee = device(service, "referee", color_scheme=scheme, reduced_motion="reduce")
    assert (
        referee.page.evaluate(
            "getComputedStyle(document.querySelector('.flyer')).transitionDuration"
        )
        == "0s"
    )
    referee.tap("House rules…").sees("Any double").audit()
    for path in (
        "/games",
        "/table",
        "/rig",
        "/card",
        "/join",
        "/reference",
        "/nowhere",
        "/designer/carwars",
        "/scenario?name=three-for-the-border",
    ):
        referee.open(path).audit()
    device(service, "/screen", SCREEN, color_scheme=scheme).audit()


@pytest.mark.parametrize("rules", games.NAMES)
def test_the_reference_card_prints_on_one_page(service, device, rules):
    service.post(
        "/api/games/new",
        scenario=next(n for n, s in library.built_in().items() if s.rules == rules),
    )
    page = device(service, "/reference").page
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1


def test_making_a_scenario_and_changing_its_house_rules(service, device):
    referee = device(service, "referee").open("/scenario?rules=freeplay")
    page = referee.page
    page.get_by_label("Title").fill("Harbour")
    referee.tap("Add", ".list").tap("Save").sees("name is missing")
    page.locator(".list").get_by_label("Name").last.fill("Gull")
    referee.tap("Add a level")
    page.locator(".map").get_by_label("Name").fill("Mast")
    page.locator(".map").get_by_label("Height").fill("7")
    referee.tap("Save").tap(re.compile("Play Harbour")).tap("Mast", "Gull").sees(
        "Gull goes to Mast"
    )
    referee.tap("House rules…").page.get_by_label("Rate").fill("3")
    referee.tap("Save with this game").sees("rate 3")


def test_designing_an_airship_and_flying_it(service, device):
    service.post("/api/games/new", scenario="toll-road")
    referee = device(service, "referee").open("/designer/carwars").sees("$64,000")
    referee.page.get_by_label("Name").fill("Albatross")
    referee.tap("Add").page.get_by_label("Name").last.fill("Anvil")
    referee.page.get_by_label("Weight").fill("20000")
    referee.sees("over its maximum weight").tap("hydrogen").sees("30,900 of 33,000 lb")
    referee.tap("Save the design").tap("Fly Albatross").sees("Albatross joins the game")
    assert service.state()["craft"]["Albatross"]["acceleration"] == 10


def _with_its_script_held_up(phone, path):
    """Open a page whose script does not arrive until the returned function is called."""
    held = []
    phone.page.route("**/static/main.js", lambda route: held.append(route))
    phone.page.goto(phone.base + path, wait_until="commit")
    expect(phone.page.get_by_role("button", name="STOP")).to_be_visible()

    def let_it_through():
        until(lambda: phone.page.title() and held)
        held.pop().continue_()

    return let_it_through


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_no_control_is_shown_before_it_works(service, device, motion):
    referee = device(service, "referee", reduced_motion=motion)
    let_it_through = _with_its_script_held_up(referee, "/")
    referee.sees("Turn 1").sees("still loading")
    assert referee.page.get_by_role("button").all_inner_texts() == ["STOP"]
    let_it_through()
    referee.tap("Next turn").sees("Turn 2")
    expect(referee.page.get_by_text("still loading")).to_be_hidden()


def test_stop_works_before_the_script_has_come(service, device):
    watcher = device(service)
    _with_its_script_held_up(watcher, "/reference")
    watcher.page.get_by_role("button", name="STOP").click(no_wait_after=True)
    expect(watcher.page.locator("#held")).to_be_visible()
    assert service.state()["rig"]["stopped"]
    assert watcher.page.url.endswith("/reference")


def test_the_join_code_can_be_typed_before_the_script_has_come(service, device):
    watcher = device(service)
    _with_its_script_held_up(watcher, "/join")
    expect(watcher.page.get_by_label("The code")).to_be_visible()
    expect(watcher.page.get_by_role("button", name="Join")).to_be_visible()


def test_a_late_reply_leaves_the_next_form_open(service, device):
    referee, unanswered = device(service, "referee"), []
    referee.page.route("**/api/commands", lambda route: unanswered.append(route))
    referee.tap("Next turn")
    reply = service.do("next_turn")
    referee.sees("Turn 2").tap("House rules…").sees("Any double")
    unanswered.pop().fulfill(json=reply)
    referee.tap("STOP").sees("Held").sees("Any double")


def test_stop_works_when_the_script_comes_between_press_and_release(service, device):
    watcher = device(service)
    let_it_through = _with_its_script_held_up(watcher, "/reference")
    watcher.page.get_by_role("button", name="STOP").hover()
    watcher.page.mouse.down()
    let_it_through()
    expect(watcher.page.get_by_role("button", name="Light or dark")).to_be_visible()
    watcher.page.mouse.up()
    expect(watcher.page.locator("#held")).to_be_visible()
    assert watcher.page.url.endswith("/reference")


def test_a_slow_table_is_waited_for_on_the_same_connection(service, device):
    watcher, asked_again = device(service), []
    page = watcher.page
    page.clock.install()
    page.reload()
    service.do("next_turn")
    watcher.sees("Turn 2")
    page.on("request", lambda asked: "have=" in asked.url and asked_again.append(asked.url))
    service.process.send_signal(signal.SIGSTOP)
    page.clock.run_for(7000)
    watcher.sees("Out of touch")
    service.process.send_signal(signal.SIGCONT)
    service.do("next_turn")
    expect(watcher.sees("Turn 3").page.get_by_text("Out of touch")).to_be_hidden()
    assert asked_again == []


def test_slide_takes_the_place_of_hands_off_when_the_stand_arrives(service, device):
    referee = device(service, "referee")
    service.do("set_wind", toward=90, speed=8)
    service.post("/api/rig/stop")
    service.do("adjust", craft="Zephyr", set={"altitude": 45})
    service.do("next_turn")
    service.post("/api/rig/resume")
    referee.sees("Hands off: the stand is moving.", "Zephyr")
    expect(referee.page.get_by_text("Slide Zephyr")).to_have_count(0)
    referee.sees("Slide Zephyr")
    assert service.state()["rig"]["stands"][0]["at_rest"]
