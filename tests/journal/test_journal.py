import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from ballonet.journal import Journal, NewerJournal
from ballonet.session import playback
from ballonet.session.scenario import open_scenario

FIXTURES = Path(__file__).parents[1] / "fixtures"


def test_a_restart_resumes_with_undo_and_redo_and_nothing_moves(table):
    table.play("first-ascent").do("order", craft="Zephyr", order="climb")
    for do in ("next_turn", "next_turn", "undo"):
        before = table.do(do)
    table.restart()
    assert [table.state[key] for key in ("turn", "craft", "revision")] == [
        before[key] for key in ("turn", "craft", "revision")
    ]
    assert table.state["rig"]["settled"]
    assert table.do("redo")["turn"] == 3


def test_earlier_games_are_kept_and_reopen_with_their_settings(table):
    table.play("first-ascent").do("next_turn")
    table.post("/api/settings", display_ceiling=20)
    table.play("open-sky")
    assert table.session.view.settings.display_ceiling == 50
    assert table.post("/api/games/reopen", game=1)["turn"] == 2
    table.restart()
    assert (table.do("undo")["turn"], table.session.view.settings.display_ceiling) == (1, 20)
    assert "no game number 9" in table.post("/api/games/reopen", 422, game=9)["error"]


def test_a_newer_releases_file_is_refused_and_left_alone(table):
    table.stack.close()
    with closing(sqlite3.connect(table.folder.journal)) as db:
        db.execute("PRAGMA user_version = 99")
    before = table.folder.journal.read_bytes()
    with pytest.raises(NewerJournal, match="format 99"):
        table.restart()
    assert table.folder.journal.read_bytes() == before


def test_a_version_1_journal_opens_though_it_takes_no_writes(tmp_path, mocker):
    path = shutil.copy(FIXTURES / "journal-1.sqlite3", tmp_path / "games.sqlite3")
    # Not by the file's mode, which root ignores.
    read_only = sqlite3.connect(f"file:{path}?mode=ro", uri=True)
    mocker.patch("sqlite3.connect", return_value=read_only)
    with closing(Journal(path)) as journal:
        assert (len(journal.games()), journal.headings()[0]["title"]) == (5, "Harbour")


def test_version_1_of_every_format_opens_whole(table):
    table.stack.close()
    shutil.copy(FIXTURES / "journal-1.sqlite3", table.folder.journal)
    shutil.copy(FIXTURES / "rig-1.toml", table.folder.rig_file)
    table.restart()
    assert (table.session.notice, table.state["rig"]["problem"]) == (None, None)
    assert table.session.rig.config.stand[0].floor_mm == 30
    assert list(table.session.view.seats.values()) == ["Valiant"]
    assert table.post("/api/answer", id=table.state["pending"]["id"], total=7)["pending"]
    assert "saved:Harbour" in table.referee.get("/api/scenarios").json
    assert "Albatross" in table.referee.get("/designer/carwars").text
    rules = set()
    for game in range(1, 6):
        state = table.post("/api/games/reopen", game=game)
        assert (state["turn"], table.do("undo")["turn"], table.do("next_turn")["turn"]) == (3, 2, 3)
        assert table.referee.get(f"/report/{game}").status_code == 200
        rules.add(state["rules"])
    assert len(rules) == 5
    *_, last = playback.play(open_scenario(str(FIXTURES / "scenario-1.toml")), "fixture")
    assert (last.printed["turn"], last.misses) == (3, [])
    assert (
        table.referee.post("/api/backup", data=(FIXTURES / "backup-1.zip").read_bytes()).status_code
        == 200
    )
    assert table.state["pending"]["kind"] == "total"
