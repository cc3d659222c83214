"""The installer's decisions, in a folder that stands for the root. `make test-boot` runs it all."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from hardware.pi.installer import options, releases, running, system, trial, upgrade
from hardware.pi.installer.places import PROJECT, Places
from hardware.pi.installer.running import Failed
from tests.support.fixtures import Table

FIRST_RELEASES_FILES = (
    "etc/systemd/system/ballonet.service",
    "etc/systemd/system/ballonet-hotspot.service",
    "etc/systemd/system/ballonet-hotspot.timer",
    "etc/udev/rules.d/99-ballonet.rules",
    "etc/polkit-1/rules.d/50-ballonet.rules",
    "usr/local/bin/ballonet",
)
FIRST = "#!/bin/sh\n# The first release's.\n"


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)


@pytest.fixture
def places(tmp_path, monkeypatch):
    monkeypatch.setattr(running, "_SYSTEMD", tmp_path / "no systemd")
    places = Places(tmp_path)
    write(places.countries, "# Codes\nDE\tGermany\nGB\tBritain (UK)\nUS\tUnited States\n")
    write(tmp_path / "bin/raspi-config", "#!/bin/sh\n")
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}:{os.environ['PATH']}")
    return places


def with_program(release, spoiling="pass"):
    """This tree's own code, after a line of Python."""
    program = f"import sys\n{spoiling}\nfrom ballonet.cli import main\nmain()\n"
    write(release / "bin/ballonet", f"#!{sys.executable}\n{program}")
    write(release / "bin/python", f'#!/bin/sh\nexec {sys.executable} "$@"\n')
    return release


@pytest.fixture
def first(places, tmp_path):
    """As the first release's installer leaves a Pi, with a game."""
    release = with_program(places.home / "release.first")
    places.current.symlink_to(release)
    for name in FIRST_RELEASES_FILES:
        write(tmp_path / name, FIRST)
    write(places.home / "hosts", 'BALLONET_ALLOW_HOSTS="table.example.org"\n')
    for target, unit in (("multi-user", "ballonet.service"), ("timers", "ballonet-hotspot.timer")):
        link = places.first_releases_units / f"{target}.target.wants" / unit
        link.parent.mkdir()
        link.symlink_to(places.first_releases_units / unit)
    with (table := Table(places.data)).stack:
        table.play("first-ascent")
    return release


def built(places, spoiling="pass"):
    releases.adopt_the_first_release(places)
    release = with_program(releases.begin(places), spoiling)
    releases.add_system_files(places, release, screen=False, hosts=[])
    # The real one would run the real /opt/ballonet.
    write(release / "system/ballonet", "#!/bin/sh\n")
    return release


def at_boot(places):
    """What a Pi would start with, if its power went now."""
    units = {
        unit.name: unit.read_text()
        for folder in (places.units, places.first_releases_units)
        for unit in folder.glob("ballonet*")
        if unit.exists()
    }
    wanted = {link.name for link in places.first_releases_units.glob("*.wants/ballonet*")}
    others = (places.command, places.udev_rules / "99-ballonet.rules")
    return (
        places.current.resolve(),
        sorted(units.items()),
        sorted(wanted & units.keys()),
        [file.read_text() for file in others],
    )


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--country", "UK"], "Use GB"),
        (["--country", "germany"], "Use DE"),
        (["--country", "ZZ"], "not a country's code"),
        (["--country", ""], "not a country's code"),
        (["--country"], "expected one argument"),
        (["--allow-host", "https://table.example.org"], "no https://"),
        (["--game", "nowhere"], "no wheel"),
        (["--no-game", "kites"], "plug-ins are: none"),
        (["--roll-back"], "no other option"),
        (["--scren"], "--scren"),
    ],
)
def test_a_wrong_option_is_named(places, arguments, cause):
    with pytest.raises(Failed, match=cause):
        options.read(["--screen", *arguments], places)


def test_options_as_people_type_them(places):
    asked = options.read(["--country", " gb", "--allow-host", "table.example.org "], places)
    assert (asked.country, asked.allow_host) == ("GB", ["table.example.org"])


def test_a_country_that_nothing_can_set_is_refused(places, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(Failed, match="no raspi-config"):
        options.read(["--country", "GB"], places)


def test_the_script_runs_the_installer_from_any_folder(tmp_path):
    command = (PROJECT / "hardware/pi/install.sh", "--allow-host", "a b")
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr.splitlines()[-1]) == (1, "Nothing was changed.")


def test_at_every_step_a_boot_would_find_one_whole_release(places, first, monkeypatch):
    old, data, seen = at_boot(places), contents(places.data), []

    def watched(change):
        def change_and_look(*arguments, **named):
            change(*arguments, **named)
            seen.append(at_boot(places))

        return change_and_look

    for name in ("replace", "rename", "unlink", "symlink_to"):
        monkeypatch.setattr(Path, name, watched(getattr(Path, name)))
    release = built(places)
    upgrade.upgrade(places, release, lambda: None)
    releases.tidy(places)
    new = at_boot(places)
    assert (new[0], new[2]) == (release, ["ballonet-network.service", "ballonet.service"])
    assert "table.example.org" in (places.current / "system/hosts").read_text()
    # The trial's Stop is not among them.
    assert contents(places.data) == data

    (places.data / "rig.toml").write_text("made since")
    upgrade.roll_back(places)
    releases.tidy(places)
    assert (at_boot(places), contents(places.data)) == (old, data)
    assert len(seen) > 30
    assert [state for state in seen if state not in (old, new)] == []
    [kept] = places.data.parent.glob("ballonet.rolled-back.*")
    assert (kept / "rig.toml").read_text() == "made since"
    with pytest.raises(Failed, match="no earlier release"):
        upgrade.roll_back(places)


_IN_THE_DATA = "import pathlib; data = pathlib.Path(sys.argv[sys.argv.index('--data') + 1])\n"
SPOILED = {
    "does not start:\n.*no waitress": "sys.exit('no waitress')",
    "answers /screen with the error 500": (
        "import ballonet_web.pages.screen as page; page.render_template = None"
    ),
    "Stop does not hold": "from ballonet.rig import Rig; Rig.stop = lambda rig: None",
    "lost 1 of the 1 saved games": (
        f"{_IN_THE_DATA}(data / 'ballonet.sqlite3').unlink(missing_ok=True)"
    ),
    "Saved games: .*damaged": f"{_IN_THE_DATA}(data / 'ballonet.sqlite3').write_text('no' * 999)",
}


@pytest.mark.parametrize("cause", SPOILED, ids=lambda cause: cause.split()[0])
def test_a_bad_release_is_not_switched_to_and_touches_no_data(places, first, cause):
    # Kept on another disk, behind a link.
    journal, elsewhere = places.data / "ballonet.sqlite3", places.home / "ballonet.sqlite3"
    journal.rename(elsewhere)
    journal.symlink_to(elsewhere)
    old, data, release = at_boot(places), contents(places.data), built(places, SPOILED[cause])
    with pytest.raises(Failed, match=cause):
        upgrade.upgrade(places, release, lambda: None)
    releases.tidy(places)
    assert (at_boot(places), contents(places.data)) == (old, data)
    assert (release.exists(), places.trial_data.exists()) == (False, False)


def test_a_release_that_cannot_read_the_rig_file_fails_its_trial(places, first):
    release = built(places, f"{_IN_THE_DATA}(data / 'rig.toml').write_text('?')")
    with pytest.raises(Failed, match=r"cannot use the rig file\. .* line 1"):
        trial.require_it_works(places, release, trial.Health(reads_rig_file=True))


def test_a_release_that_fails_after_the_switch_is_rolled_back_with_the_data(places, first):
    old, data, release = at_boot(places), contents(places.data), built(places)
    write(release / "system/ballonet", f"#!/bin/sh\nrm {places.data}/ballonet.sqlite3; exit 1\n")
    with pytest.raises(Failed, match="and then failed"):
        upgrade.upgrade(places, release, lambda: None)
    assert (at_boot(places), contents(places.data)) == (old, data)


def test_rolling_back_releases_no_stop_and_brings_back_no_old_key(places, first):
    (places.data / "referee.key").write_text("the key that leaked")
    upgrade.upgrade(places, built(places), lambda: None)
    (places.data / "referee.key").write_text("a new key")
    with (table := Table(places.data)).stack:
        table.session.stop()
    upgrade.roll_back(places)
    assert (places.data / "referee.key").read_text() == "a new key"
    with (table := Table(places.data)).stack:
        assert table.session.rig.status().stopped


def test_a_roll_back_that_was_cut_short_says_where_the_newer_games_are(
    places, first, mocker, capsys
):
    upgrade.upgrade(places, built(places), lambda: None)
    (places.data / "rig.toml").write_text("made since")
    cut = mocker.patch.object(releases, "switch_back", side_effect=KeyboardInterrupt)
    with pytest.raises(KeyboardInterrupt):
        upgrade.roll_back(places)
    mocker.stop(cut)
    upgrade.roll_back(places)
    [newer] = places.data.parent.glob("ballonet.rolled-back.*/rig.toml")
    assert f"Keep {newer.parent} too" in capsys.readouterr().out


@pytest.mark.parametrize("step", ["back_up", "switch", "card", "put_back"])
def test_an_interruption_leaves_the_table_running(places, first, mocker, step):
    release, told = built(places), mocker.patch.object(upgrade, "if_running")
    mocker.patch.object(trial, "require_it_works")
    if step == "put_back":
        write(release / "system/ballonet", "#!/bin/sh\nexit 1\n")
    module = {"switch": releases, "card": upgrade}.get(step, upgrade.backups)
    mocker.patch.object(module, "run" if step == "card" else step, side_effect=KeyboardInterrupt)
    with pytest.raises(KeyboardInterrupt):
        upgrade.upgrade(places, release, lambda: None)
    assert told.call_args.args == ("systemctl", "start", "ballonet.service")


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_the_boot_file_gets_one_block_however_it_was_saved(places, line_end):
    theirs = b"# Caf\xe9\ndtparam=audio=on\n"
    write(places.avahi, "[server]\nuse-ipv4=yes\n")
    write(places.hotspot, "[wifi-security]\npsk=opensesame\n")
    write(places.boot, "")
    places.boot.write_bytes(theirs)
    system.set_up(places)
    places.boot.write_bytes(places.boot.read_bytes().replace(b"\n", line_end))
    system.set_up(places)
    assert places.boot.read_bytes().count(b"pwm-2chan") == 1
    assert places.avahi.read_text().count("host-name=ballonet") == 1
    assert system.hotspot_password(places) == "opensesame"
    system.undo(places)
    assert places.boot.read_bytes() == theirs.replace(b"\n", line_end)


def test_every_system_file_is_named_for_the_installer():
    files = (releases.PROJECT / "hardware/pi/files").iterdir()
    assert {file.name for file in files} == set(releases.SYSTEM_FILES)
