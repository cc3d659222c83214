"""Changing one release for another. A first install is an upgrade from none."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ballonet.network import status
from hardware.pi.installer import backups, releases, trial
from hardware.pi.installer.places import NETWORK, SCREEN, TABLE, Places
from hardware.pi.installer.running import Failed, has_systemd, if_running, run, say, words_of

_PATIENCE_S = 60


def upgrade(places: Places, release: Path, set_up_system: Callable[[], None]) -> None:
    """Until the switch, the new release has seen only a copy of the data."""
    old, before = releases.at(places.current), trial.Health()
    if old and has_systemd():
        # One that does not run has nothing to be compared with, and needs the upgrade most.
        with suppress(Failed):
            before = trial.health_of(trial.PORT)
    with _table_stopped(places):
        if old:
            say(f"Backing up to {backups.of(places, old)}.")
            backups.back_up(places, old)
        say("Trying the new release: its pages, its Stop and your games.")
        trial.require_it_works(places, release, before)
        set_up_system()
        releases.switch(places, release)
        try:
            _start(places, old)
        except (Failed, OSError, KeyboardInterrupt) as failure:
            if old:
                roll_back(places)
            cause = words_of(failure)
            raise Failed(f"The new release passed its trial, and then failed. {cause}") from None


def roll_back(places: Places) -> None:
    """The data goes first: a new release can open old data, and not the other way about."""
    newer, older = releases.at(places.current), releases.at(places.previous)
    if older is None or older == newer or not backups.of(places, older).exists():
        raise Failed("There is no earlier release to go back to.")
    with _table_stopped(places):
        kept = backups.put_back(places, older)
        releases.switch_back(places, older)
        say("The earlier release has its games and its rig file back, as they were at the upgrade.")
        say(f"What the newer one had is kept in {kept}.")
        for earlier in sorted(backups.set_aside(places) - {kept}):
            say(f"Keep {earlier} too. If a roll-back was cut short, the newer games are there.")
        _start(places, newer)


@contextmanager
def _table_stopped(places: Places) -> Iterator[None]:
    """Whatever goes wrong inside, it is started again."""
    if not places.current.exists():
        yield
        return
    try:
        if_running("systemctl", "daemon-reload")
        if_running("systemctl", "stop", TABLE)
        yield
    except BaseException:
        with suppress(Failed):
            if_running("systemctl", "daemon-reload")
            if_running("systemctl", "start", TABLE)
        raise


def _start(places: Places, replaced: Path | None) -> None:
    # So that the key is made once, and not by two programs at the same moment.
    run(places.command, "card")
    if not has_systemd():
        return
    ours = [unit for unit in releases.STARTED_BY if releases.has(places.current, unit)]
    for unit in releases.STARTED_BY:
        if replaced and releases.has(replaced, unit) and unit not in ours:
            run("systemctl", "stop", unit)
    run("systemctl", "daemon-reload")
    run("udevadm", "control", "--reload")
    # The screen takes the console, where the installer may be running, so it waits for a restart.
    run("systemctl", "restart", *(unit for unit in ours if unit != SCREEN))
    trial.ask(trial.PORT, "GET", "/screen")
    if NETWORK in ours:
        _require_word_from_the_network()
    if SCREEN in ours:
        run("systemctl", "try-restart", SCREEN)


def _require_word_from_the_network() -> None:
    """That it runs is not enough: one that cannot ask NetworkManager would start no hotspot."""
    if run("systemctl", "show", "--value", "-p", "ActiveState", "NetworkManager") != "active\n":
        say("NetworkManager is not running, so there will be no hotspot.")
        return
    deadline = time.monotonic() + _PATIENCE_S
    while not (status.FOLDER / status.STATUS).exists():
        if time.monotonic() > deadline:
            raise Failed(f"{NETWORK} does not work. `journalctl -u {NETWORK}` says why.")
        time.sleep(0.5)
