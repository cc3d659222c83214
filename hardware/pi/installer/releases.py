"""Releases, side by side.

Each is a virtual environment that also holds its own system files and plug-in games. The system's
folders have only links, through `current`. So one rename changes everything, and a power cut
leaves the whole of one release or the whole of the other.
"""

import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from hardware.pi.installer.places import NETWORK, PROJECT, SCREEN, TABLE, Places
from hardware.pi.installer.running import run

_FIRST_RELEASES_TIMER = "ballonet-hotspot.timer"
#: Each unit that has ever started at boot, and what wants it.
STARTED_BY = {
    TABLE: "multi-user.target",
    NETWORK: "multi-user.target",
    SCREEN: "multi-user.target",
    _FIRST_RELEASES_TIMER: "timers.target",
}
_UNITS = (*STARTED_BY, "ballonet-hotspot.service")
#: Named, since a copy that was unpacked over an older one has that one's units too.
SYSTEM_FILES = (
    TABLE,
    NETWORK,
    SCREEN,
    "50-ballonet.rules",
    "99-ballonet.rules",
    "ballonet",
    "rest-servos",
    "show-screen",
)
_PIP = ("--quiet", "--disable-pip-version-check")


def at(link: Path) -> Path | None:
    """The release that `current` or `previous` leads to."""
    return link.resolve() if link.exists() else None


def has(release: Path, name: str) -> bool:
    return (release / "system" / name).exists()


def package_name(typed: str) -> str:
    """As a wheel's file spells it."""
    return re.sub(r"[-_.]+", "_", typed.strip()).lower()


def games_in(release: Path) -> dict[str, Path]:
    return _by_package((release / "games").glob("*.whl"))


def _by_package(wheels: Iterable[Path]) -> dict[str, Path]:
    return {package_name(wheel.name.partition("-")[0]): wheel for wheel in wheels}


def begin(places: Places) -> Path:
    places.home.mkdir(parents=True, exist_ok=True)
    release = Path(tempfile.mkdtemp(dir=places.home, prefix="release."))
    release.chmod(0o755)
    return release


def add_program(
    places: Places, release: Path, new_games: Sequence[Path], dropped_games: Sequence[str]
) -> None:
    run(sys.executable, "-m", "venv", "--system-site-packages", release)
    pip, kept = release / "bin/pip", games_in(places.current)
    games = {name: wheel for name, wheel in kept.items() if name not in dropped_games}
    (release / "games").mkdir()
    with tempfile.TemporaryDirectory() as built:
        if new_games:
            run(pip, "wheel", *_PIP, "--no-deps", "--wheel-dir", built, *new_games)
        for wheel in (games | _by_package(Path(built).iterdir())).values():
            shutil.copy(wheel, release / "games")
    # All at once, so that a game which asks for "ballonet" is given this one.
    run(pip, "install", *_PIP, f"{PROJECT}[pi]", *games_in(release).values())


def add_system_files(places: Places, release: Path, *, screen: bool, hosts: Sequence[str]) -> None:
    (release / "system").mkdir()
    for name in SYSTEM_FILES:
        if screen or name != SCREEN:
            file = PROJECT / "hardware/pi/files" / name
            # Not its own mode, which a zip file or a memory stick will have lost.
            copy = Path(shutil.copyfile(file, release / "system" / name))
            copy.chmod(0o644 if file.suffix else 0o755)
    if hosts:
        (release / "system/hosts").write_text(f'BALLONET_ALLOW_HOSTS="{" ".join(hosts)}"\n')
    elif has(places.current, "hosts"):
        shutil.copy(places.current / "system/hosts", release / "system")


def _links(places: Places) -> list[Path]:
    return [
        *(places.units / unit for unit in _UNITS),
        places.udev_rules / "99-ballonet.rules",
        places.polkit_rules / "50-ballonet.rules",
        places.command,
    ]


def _boot_link(places: Places, unit: str) -> Path:
    return places.first_releases_units / f"{STARTED_BY[unit]}.wants" / unit


def _point(link: Path, target: Path) -> None:
    link.parent.mkdir(parents=True, exist_ok=True)
    draft = link.with_name(f".{link.name}.new")
    draft.unlink(missing_ok=True)
    draft.symlink_to(target)
    draft.replace(link)


def starts_at_boot(places: Places, unit: str) -> bool:
    return _boot_link(places, unit).is_symlink()


def _link_in(places: Places, release: Path, starting: Iterable[str] = STARTED_BY) -> None:
    """A link to what only this release has leads nowhere until it is current, and does nothing."""
    for link in _links(places):
        if has(release, link.name):
            _point(link, places.current / "system" / link.name)
    for unit in starting:
        if has(release, unit):
            _point(_boot_link(places, unit), places.units / unit)
    os.sync()


def adopt_the_first_release(places: Places) -> None:
    """It copied its files into the system's folders. They become links, with the same contents."""
    old_units = [places.first_releases_units / unit for unit in _UNITS]
    current = at(places.current)
    if current is None:
        return
    if not (current / "system").exists():
        draft = current / "system.new"
        draft.mkdir(exist_ok=True)
        for file in (*_links(places), *old_units, places.home / "hosts"):
            if file.exists():
                shutil.copy(file, draft)
        os.sync()
        draft.rename(current / "system")
        os.sync()
    _link_in(places, current, [unit for unit in STARTED_BY if starts_at_boot(places, unit)])
    for unit in old_units:
        unit.unlink(missing_ok=True)


def switch(places: Places, release: Path) -> None:
    _link_in(places, release)
    if current := at(places.current):
        _point(places.previous, current)
    _point(places.current, release)
    os.sync()


def switch_back(places: Places, release: Path) -> None:
    # A screen that its owner has turned off stays off.
    starting = [unit for unit in STARTED_BY if unit != SCREEN or starts_at_boot(places, unit)]
    _link_in(places, release, starting)
    _point(places.current, release)
    os.sync()
    places.previous.unlink()


def tidy(places: Places) -> None:
    """Remove what neither `current` nor `previous` needs, such as a power cut's leavings."""
    kept = {release.name for release in map(at, (places.current, places.previous)) if release}
    for folder in (*places.home.glob("release.*"), *places.backups.glob("release.*")):
        if folder.name not in kept:
            shutil.rmtree(folder)
    for link in (*_links(places), *(_boot_link(places, unit) for unit in STARTED_BY)):
        if not link.exists():
            link.unlink(missing_ok=True)


def remove_all(places: Places) -> None:
    shutil.rmtree(places.home, ignore_errors=True)
    tidy(places)
