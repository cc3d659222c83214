"""From the first release to this one, by way of every kind of failure."""

import pytest

from tests.boot.machine import SHARE, wait_until
from tests.boot.peers import hotspots_password

INSTALL = "hardware/pi/install.sh"
RIG = 'driver = "simulated"\n[[stand]]\nname = "tall"\ntravel_mm = 900\n'


def belongings(pi, table):
    """All that an upgrade must keep."""
    state = table.get("/api/state")
    return {
        "key": table.key,
        "games": [line.split()[0] for line in pi.run("ballonet export --list").splitlines()],
        "turn": state["turn"],
        "altitudes": {name: craft["altitude"] for name, craft in state["craft"].items()},
        "stands": [stand["name"] for stand in state["rig"]["stands"]],
        "stopped": state["rig"]["stopped"],
        "password": hotspots_password(pi),
    }


def release(pi):
    return pi.run("readlink /opt/ballonet/current")


def spoiled(pi, file, old, new):
    """The installer of a copy that has this change."""
    pi.run(
        f"rm -rf /root/bad; cp -r {SHARE}/new /root/bad; grep -qF -- '{old}' /root/bad/{file}; "
        f"sed -i 's|{old}|{new}|' /root/bad/{file}"
    )
    return f"/root/bad/{INSTALL}"


@pytest.fixture(scope="module")
def first(pi, table):
    """The first release, and what it has after two games."""
    pi.run(f"{SHARE}/first/{INSTALL}")
    table.post("/api/rig/file", text=RIG)
    for scenario in ("open-sky", "first-ascent"):
        table.post("/api/games/new", scenario=scenario)
        table.post("/api/commands", do="next_turn")
    return release(pi), belongings(pi, table)


def test_a_release_whose_stop_does_nothing_is_not_switched_to(pi, table, first):
    latch = "controller/ballonet/rig/latch.py"
    installer = spoiled(pi, latch, "self.stops.count + 1, held=True", "self.stops.count, False")
    status, said = pi.attempt(installer)
    assert (status, "Its Stop does not hold the rig" in said) == (1, True), said
    assert (release(pi), belongings(pi, table)) == first
    assert pi.run("ls -d /opt/ballonet/release.*") == first[0]


def test_after_a_power_cut_in_the_trial_the_old_release_runs(pi, table, first):
    pi.start(f"{SHARE}/new/{INSTALL}")
    is_on_trial = "test -e /var/lib/ballonet-trial/lock -a -e /run/systemd/system/ballonet-trial*"
    wait_until("the trial begins", lambda: pi.attempt(is_on_trial)[0] == 0, 1200)
    pi.cut_the_power()
    pi.power_on()
    assert (release(pi), belongings(pi, table)) == first
    assert pi.run("systemctl is-active ballonet-hotspot.timer") == "active"


def test_a_release_that_fails_after_the_switch_is_rolled_back(pi, table, first):
    unit = "hardware/pi/files/ballonet-network.service"
    status, said = pi.attempt(spoiled(pi, unit, "AF_UNIX AF_INET", "AF_INET"))
    assert (status, "ballonet-network.service does not work" in said) == (1, True), said
    assert (release(pi), belongings(pi, table)) == first
    assert pi.run("systemctl is-active ballonet-hotspot.timer") == "active"


def test_an_upgrade_keeps_the_games_through_a_power_cut_just_after(pi, table, first):
    pi.run(f"{SHARE}/new/{INSTALL}")
    pi.cut_the_power()
    pi.power_on()
    assert release(pi) != first[0]
    assert belongings(pi, table) == first[1]
    table.wait_until_on("Ballonet")
    assert pi.ask("systemctl is-active ballonet-hotspot.timer") == "inactive"
    assert pi.ask("systemctl --failed --no-legend") == ""


def test_rolling_back_brings_the_first_release_and_its_data_and_loses_nothing(pi, table, first):
    table.post("/api/games/new", scenario="toll-road")
    pi.run(f"{SHARE}/new/{INSTALL} --roll-back")
    assert (release(pi), belongings(pi, table)) == first
    newest = "$(ls -dt /var/lib/ballonet.rolled-back.* | head -1)"
    assert "toll road" in pi.run(f"ballonet export --list --data {newest}")
