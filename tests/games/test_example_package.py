"""The tutorial's package: built, installed with pip and played. And the first release's example."""

import json
import os
import re
import runpy
import shutil
import subprocess
import sys
from collections import defaultdict

import pytest
from click.testing import CliRunner

from ballonet import games
from ballonet.cli import main
from tests.support.plug_ins import EXAMPLE, site_at

TUTORIAL = (EXAMPLE.parent / "adding-a-game.md").read_text()
FIRST_RELEASE = EXAMPLE.parents[1] / "tests/rules/kites_with_sentences.py"
FIRST_RELEASES_SCENARIO = """
rules = "kites"
craft = [{ name = "Dragon" }]
step = [
  { do = "pay_out", craft = "Dragon", line = 41, expect = { refused = true } },
  { do = "pay_out", craft = "Dragon", line = 9 },
  { do = "next_turn", dice = { Dragon.gust = [2] }, expect = { craft.Dragon.altitude = 0 } },
]
"""


def lines_of(text):
    return [line for line in text.splitlines() if line]


def test_the_tutorials_code_is_the_whole_package():
    shown = defaultdict(list)
    for name, code in re.findall(r"<!-- (\S+) -->\n```\w+\n(.*?)```", TUTORIAL, re.DOTALL):
        shown[name] += lines_of(code)
    files = [path for path in EXAMPLE.rglob("*") if path.suffix in (".py", ".toml")]
    assert shown == {
        path.relative_to(EXAMPLE).as_posix(): lines_of(path.read_text()) for path in files
    }
    assert len(re.findall("```(?:python|toml)", TUTORIAL)) == TUTORIAL.count("<!-- ")


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """Where pip has put it. The source is gone, so only the wheel's files are there."""
    scratch = tmp_path_factory.mktemp("kites")
    source, dist, target = scratch / "kites", scratch / "dist", scratch / "installed"
    shutil.copytree(EXAMPLE, source)
    pip = [sys.executable, "-m", "pip", "-q", "--disable-pip-version-check", "--no-cache-dir"]
    build = ["wheel", "--no-index", "--no-build-isolation", source, "--wheel-dir", dist]
    subprocess.run([*pip, *build], check=True)
    shutil.rmtree(source)
    install = ["install", "--no-index", "--find-links", dist, "ballonet-kites", "--target", target]
    subprocess.run([*pip, *install], check=True)
    return target


@pytest.fixture
def site(tmp_path):
    with site_at(tmp_path / "site") as site:
        yield site


@pytest.fixture
def kites(site, installed):
    shutil.copytree(installed, site.path, dirs_exist_ok=True)
    games.discover()


def assert_it_plays_on_the_page(table):
    assert "first-flight" in table.referee.get("/api/scenarios").json
    assert "Kites" in table.page("/games")
    table.post("/api/games/new", scenario="first-flight")
    player = table.seat("Dragon")
    assert "Pay out…" in player.get("/").text
    table.do("pay_out", who=player, craft="Dragon", line=12)
    assert "<b>33%</b> to dive" in player.get("/").text
    assert table.stands[0].target_mm == 304.8
    table.do("next_turn", dice={"Dragon.gust": [1]})
    assert "Down!" in table.page("/screen")
    assert "Dragon" in table.page("/report/1")
    assert table.do("undo")["craft"]["Dragon"]["altitude"] == 12


def test_the_installed_package_is_on_the_page(kites, table):
    assert games.problems() == {}
    assert "First flight" in table.page("/games")
    assert_it_plays_on_the_page(table)


def test_the_installed_package_is_in_play_and_simulate(installed, tmp_path):
    def ballonet(*arguments):
        command = [sys.executable, "-m", "ballonet", *arguments]
        environment = os.environ | {"PYTHONPATH": str(installed)}
        return subprocess.check_output(command, env=environment, cwd=tmp_path, text=True)

    assert "Dragon dives from 9 in." in ballonet("play", "first-flight")
    tally = json.loads(ballonet("simulate", "first-flight", "--games", "30", "--json"))
    assert min(tally["wins"]["Dragon"], tally["wins"]["Swallow"]) > 3


def test_the_installed_package_passes_its_own_test(kites):
    runpy.run_path(str(EXAMPLE / "test_kites.py"))["test_kites_conform"]()


def test_the_first_releases_example_is_a_plug_in_unchanged(site, table):
    site.install("kites", FIRST_RELEASE.read_text(), {"first-flight": FIRST_RELEASES_SCENARIO})
    assert_it_plays_on_the_page(table)
    for command, printed in (
        ("play first-flight", "Dragon dives."),
        ("simulate first-flight --games 1", "1 game"),
        ("check-game kites --rounds 1", "kites passes."),
    ):
        result = CliRunner().invoke(main, command)
        assert (result.exit_code, printed in result.output) == (0, True), result.output
