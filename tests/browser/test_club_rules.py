"""A club writes its rules on a phone, and flies them."""

import tomllib

from playwright.sync_api import expect

from ballonet.games.freeplay.house import House
from tests.support.service import Service

TYPES, ROLLS = '[data-field="types"]', '[data-field="rolls"]'


def box(phone, within, label):
    return phone.page.locator(within).get_by_label(label).first


def test_f1_f6_the_sample_becomes_a_clubs_own_game(device, tmp_path):
    with Service(tmp_path / "data") as service:
        phone = device(service, "referee").open("/games")
        phone.page.get_by_role("link", name="Your club's game").click()
        phone.settle().audit()
        box(phone, '[data-field="unit"]', "Called").fill("level")
        box(phone, '[data-field="unit"]', "One of them measures").fill("2")
        box(phone, TYPES, "Name of the type").fill("Camel")
        box(phone, TYPES, "Name of the counter").fill("Airframe")
        box(phone, ROLLS, "Dice").fill("3 D6")
        altitude = box(phone, '[data-field="craft"]', "Altitude levels")
        expect(altitude).to_have_value("2")
        altitude.fill("4 levels")
        phone.tap("Save").sees("Roll tables, Flak, row 2, A total of up to: 3d6 can roll 13 to 18")
        expect(phone.page.locator(".mistaken")).to_be_in_viewport()
        phone.tap("Add a row")
        row = phone.page.locator(f'{ROLLS} [data-field="results"] > [data-item]').last
        row.get_by_label("A total of up to").fill("18")
        row.get_by_role("button", name="Add a change").click()
        row.get_by_label("Which").select_option("Airframe")
        row.get_by_label("By, such as -4").fill("-12")
        phone.tap("Save").sees("Pick a scenario")
        expect(phone.page.get_by_role("button", name="Play Our club's game")).to_be_in_viewport()

        file = service.request("GET", "/api/scenarios/file?name=saved:Our%20club's%20game")[1]
        saved = tomllib.loads(file.decode())
        assert [(c["type"], c["altitude"]) for c in saved["craft"]] == [("Camel", 8), ("Camel", 6)]
        assert (saved["house"]["rate"], saved["house"]["ceiling"]) == (1, 50)
        rows = saved["house"]["rolls"]["Flak"]["results"]
        assert [row["counters"] for row in rows] == [{}, {"Airframe": -3}, {"Airframe": -12}]

        phone.tap("Play Our club's game: stands will move").settle()
        phone.page.locator("#more-0 summary").click()
        phone.tap("Climb to…", "#craft-0")
        box(phone, "#sheet", "Stop at levels").fill("5,5")
        phone.tap("Done").settle()
        assert service.state()["craft"]["Red"]["to"] == 11


def test_rules_that_were_changed_in_play_are_kept_as_a_scenario(device, tmp_path):
    with Service(tmp_path / "data") as service:
        service.post("/api/games/new", scenario="dawn-patrol")
        phone = device(service, "referee").open("/")
        phone.tap("House rules…")
        box(phone, f"#sheet {TYPES}", "Climb").fill("0")
        box(phone, f"#sheet {ROLLS}", "Name of the table").fill("Harm")
        phone.tap("Save with this game").settle().tap("House rules…")
        phone.page.get_by_role("link", name="Keep the saved rules as a scenario").click()
        phone.settle().tap("Save").sees("Saved on this table")
        file = service.request("GET", "/api/scenarios/file?name=saved:Dawn%20patrol%20(2)")[1]
        scout = House(**tomllib.loads(file.decode())["house"]).types["Scout"]
        assert (scout.climb, scout.when_hit) == (0, "Harm")
