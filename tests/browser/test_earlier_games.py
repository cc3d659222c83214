"""Paging through games, deleting one, and restoring it from a backup."""

from playwright.sync_api import expect

from tests.support.service import Service


def test_a_game_is_found_deleted_after_a_question_and_restored(device, tmp_path):
    with Service(tmp_path / "data", "first-ascent") as service:
        for _ in range(44):
            service.post("/api/games/new", scenario="open-sky")
        (saved := tmp_path / "backup.zip").write_bytes(service.request("GET", "/api/backup")[1])
        phone = device(service, "referee").open("/games").sees("Game 45,").audit()
        page = phone.page
        page.get_by_role("link", name="Older games").click()
        phone.sees("Game 25,")
        page.get_by_label("Go to game number").fill("3")
        phone.tap("Go").sees("Game 1,").audit().tap("Delete game 1")
        phone.sees("Delete game 1, “First ascent”")
        page.get_by_role("button", name="Yes: delete").dblclick()
        expect(page.locator("#past article")).to_have_count(2)
        expect(page.locator("#sheet")).to_be_hidden()

        held = []
        page.route("**/api/backup?*", lambda route: held.append(route))
        phone.open("/rig")
        for answer in ("Not now", "Yes"):
            page.get_by_label("A ballonet-backup.zip").set_input_files(saved)
            phone.tap(answer)
        phone.sees("backup.zip", "#sheet").audit()
        expect(page.get_by_role("progressbar")).to_be_visible()
        phone.tap("STOP").sees("Resume")
        page.unroute("**/api/backup?*")
        phone.sees("It is restored.").open("/games?start=1").sees("Game 1,")
