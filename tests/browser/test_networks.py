"""The Wi-Fi page, the card and the big screen, and the codes on them as a camera reads them."""

import subprocess

import pytest
from playwright.sync_api import expect

from tests.support.browser import SCREEN
from tests.support.camera import codes_in
from tests.support.served import served_table
from tests.support.wifi import HOTSPOT_PASSWORD, Router

HOTSPOT_CODE = f"WIFI:T:WPA;S:Ballonet;P:{HOTSPOT_PASSWORD};;"


@pytest.fixture
def table(tmp_path, pi):
    pi.routers["Travel"], pi.in_use = Router(), True
    pi.wait()
    with served_table(tmp_path / "data", stands=2) as table:
        yield table


def test_the_referee_mistypes_a_password_and_then_moves_to_his_router(table, pi, device, tmp_path):
    referee = device(table, "referee").open("/network").sees("its own hotspot").audit()

    def add(password):
        referee.page.get_by_label("Its name").fill("travel")
        referee.page.get_by_label("Its password", exact=True).fill(password)
        referee.tap("Hold the rig, and move to it").settle()
        pi.wait()
        table.clock.now += 1

    add("short")
    referee.sees("8 to 63 characters")
    add("open says me")
    referee.sees("could not join Travel").sees("Held.")
    assert referee.page.get_by_label("Its password", exact=True).input_value() == "open says me"
    add("open sesame")
    referee.sees("192.168.8.100", "#now").stops_seeing("could not join").audit()
    referee.page.screenshot(path=tmp_path / "network.png", full_page=True)

    referee.tap("Use the hotspot Ballonet").tap("Yes: use the hotspot ballonet").settle()
    assert pi.wait().on == "Ballonet"


@pytest.mark.parametrize("showing", ["welcome", "game", "visitors"])
def test_both_codes_can_be_read_off_the_big_screen(table, device, tmp_path, showing):
    page = f"join?code={table.session.view.code}"
    if showing == "game":
        table.play("first-ascent")
    elif showing == "visitors":
        table.post("/api/visitors/start", playlist=[])
        page = f"fly?code={table.session.owner.visitors.code}"
    table.wait(1)
    screen = device(table, "/screen", SCREEN, device_scale_factor=1.5).settle()
    screen.page.screenshot(path=tmp_path / "screen.png")
    expected = {HOTSPOT_CODE, f"http://10.42.0.1:{table.port}/{page}"}
    assert codes_in(tmp_path / "screen.png") == expected


def test_the_longest_password_is_shown_whole_during_a_game(table, pi, device, tmp_path):
    name, password = "The Travelling Balloonists' Club", "Correct7Horse" * 4 + "AndAStaple9"
    pi.routers[name] = Router(password=password)
    pi.ask("network", name, password, True)
    table.play("first-ascent")
    table.wait(1)
    screen = device(table, "/screen", SCREEN, device_scale_factor=1.5).settle()
    line = screen.page.locator("#join small", has_text=password)
    assert line.evaluate("line => line.scrollWidth <= line.clientWidth")
    expect(screen.page.locator("#join p")).to_be_in_viewport(ratio=1)
    screen.page.screenshot(path=tmp_path / "screen.png")
    assert f"WIFI:T:WPA;S:{name};P:{password};;" in codes_in(tmp_path / "screen.png")


def test_one_printed_page_has_the_codes_of_both_networks(table, pi, device, tmp_path):
    pi.ask("network", "Travel", "open sesame", True)
    card = device(table, "referee").open("/card").audit()
    card.page.pdf(path=tmp_path / "card.pdf", format="Letter")
    subprocess.run(("pdftoppm", "-png", tmp_path / "card.pdf", tmp_path / "card"), check=True)
    [page] = tmp_path.glob("card*.png")
    join = f"{table.port}/join?code={table.session.view.code}"
    assert codes_in(page) == {
        "WIFI:T:WPA;S:Travel;P:open sesame;;",
        f"http://192.168.8.100:{join}",
        HOTSPOT_CODE,
        f"http://10.42.0.1:{join}",
    }
