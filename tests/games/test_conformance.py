"""The check that authors run: each part of it can fail, and every built-in game passes it."""

import re

import pytest
from click.testing import CliRunner

from ballonet import games
from ballonet.cli import main
from ballonet.conformance import _search, check_game
from ballonet.conformance._checks import CHECKS, NAMES
from tests.support.faulty_games import FAULTS, PREAMBLE
from tests.support.plug_ins import EXAMPLE, KITES, scenario_for, site_at
from tests.support.scale import runs

TWO_KITES = 'rules = "kites"\ncraft = [{ name = "Dragon" }, { name = "Swallow", altitude = 6 }]'
DRIFTS = "Kites.move = lambda self, kite, table: kite.shift(1, 90)"


@pytest.fixture
def install(tmp_path):
    with site_at(tmp_path / "site") as site:
        yield lambda code="", day=TWO_KITES: site.install(
            "kites", KITES + PREAMBLE + code, {"day": day} if day else {}
        )


def run(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments])


@pytest.mark.parametrize("rules", games.NAMES)
def test_a_built_in_game_passes(rules):
    report = check_game(rules, rounds=runs(6, quick=1), commands=runs(60, quick=4))
    assert report.passed, str(report)
    assert all(report.tried[check] for check in ("undo", "offers", "early-move", "pilot"))


def test_every_check_has_a_faulty_game_and_a_row_in_the_manual():
    assert {"scenarios", *(check for check, _, _ in FAULTS)} == set(NAMES)
    page = (EXAMPLE.parent / "checking-a-game.md").read_text().split("## ")[1]
    assert tuple(re.findall(r"^\| `([\w-]+)` \|", page, re.MULTILINE)) == NAMES


@pytest.mark.parametrize(("check", "code", "words"), FAULTS, ids=[fault[0] for fault in FAULTS])
def test_a_faulty_game_fails_its_check(install, monkeypatch, check, code, words):
    install(code)
    # Each of the others would spend time on shortening its own view of the fault.
    monkeypatch.setattr(_search, "CHECKS", [each for each in CHECKS if each.name == check])
    report = check_game("kites", rounds=2, commands=20)
    [failure] = [failure for failure in report.failures if failure.check == check]
    assert words in failure.message
    assert failure.scenario == "day"
    assert len(failure.steps) <= 4, str(failure)


@pytest.mark.parametrize(
    ("day", "words"),
    [
        (None, "no scenario with a craft"),
        ("rules = ", "not valid TOML"),
        (TWO_KITES.replace("altitude", "tail"), "tail"),
        (TWO_KITES + '\nstep = [{ do = "next_turn", expect = { turn = 5 } }]', "step 1"),
    ],
)
def test_a_faulty_scenario_fails(install, day, words):
    install(day=day)
    [failure] = check_game("kites", rounds=1, commands=1).failures
    assert (failure.check, words in failure.message) == ("scenarios", True)


def test_the_command_names_the_fewest_steps_and_saves_a_file_that_repeats_them(install, tmp_path):
    install("Kites.end_turn = lambda self, kite, table: 1 / (table.turn - 3)")
    result = run("check-game", " Kites", "--rounds", 1, "--save", tmp_path / "found")
    assert result.exit_code == 1
    assert "FAILED crashes, in day" in result.output
    assert re.findall(r"^ +\d+\. (\w+)", result.output, re.MULTILINE) == ["next_turn"] * 3
    played = run("play", tmp_path / "found/kites-crashes.toml")
    assert (type(played.exception), "2. next_turn" in played.output) == (ZeroDivisionError, True)


def test_a_saved_refusal_has_the_dice_that_led_to_it(install, tmp_path):
    [code] = [code for check, code, _ in FAULTS if check == "refuse-first"]
    install(code)
    run("check-game", "kites", "--rounds", 1, "--save", tmp_path)
    saved = tmp_path / "kites-refuse-first.toml"
    assert ".tug" in saved.read_text()
    assert "Refused: It slips." in run("play", saved).output


def test_the_same_seed_gives_the_same_report(install):
    install()
    first, again, other = (check_game("kites", rounds=1, commands=3, seed=s) for s in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(("figure", "failed"), [("1 / 3", []), ("1 / 2", ["odds-true"])])
def test_odds_that_are_written_by_hand_are_compared_once_their_meaning_is_given(
    install, figure, failed
):
    install(f"Kites.risks = lambda self, kite, table: {{'dive': kite.aloft * {figure}}}")
    assert check_game("kites", rounds=1, commands=0).tried["odds-true"] == 0
    dive = {"dive": lambda before, after: after.dives > before.dives}
    report = check_game("kites", rounds=8, commands=0, happened=dive)
    assert [failure.check for failure in report.failures] == failed


def test_a_game_may_set_a_rule_aside_for_the_craft_that_it_names(install):
    install(f"{DRIFTS}\nKites.exempt_from = lambda _, kite: ['ground'] * (kite.name == 'Dragon')")
    [failure] = check_game("kites", rounds=2, commands=5).failures
    assert (failure.check, failure.message.split()[0]) == ("ground", "Swallow")


def test_a_scenario_from_elsewhere_is_played_too(install, tmp_path):
    install(DRIFTS, day=None)
    (tmp_path / "mine.toml").write_text(scenario_for("kites"))
    [failure] = check_game("kites", scenarios=[tmp_path / "mine.toml"], commands=0).failures
    assert (failure.check, failure.scenario) == ("ground", str(tmp_path / "mine.toml"))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["kytes"], 'no rule set "kytes"'),
        (["kites"], "no string"),
        (["courier", "--scenario", "open-sky"], 'its rules are "freeplay"'),
    ],
)
def test_what_cannot_be_checked_is_said_plainly(install, arguments, words):
    install("raise RuntimeError('no string')")
    result = run("check-game", *arguments)
    assert (result.exit_code, words in result.output) == (2, True)
