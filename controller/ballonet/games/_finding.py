"""Finding installed rule sets and their folders, without importing any of them."""

import sys
from importlib.metadata import Distribution, distributions
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from ballonet.reading import keyword

GROUP = "ballonet.games"


class Declared(NamedTuple):
    name: str
    module: str


def declared() -> tuple[list[Declared], dict[str, str]]:
    """The entry points in order of name, and a sentence for each package that garbles its own."""
    found: set[Declared] = set()
    unreadable: dict[str, str] = {}
    packages: set[str] = set()
    # Package by package, because `entry_points()` fails whole if any one file is garbled.
    for package in distributions():
        listing = ""
        try:
            listing = package.read_text("entry_points.txt") or ""
            if GROUP not in listing or keyword(package.name) in packages:
                continue
            # A second copy further along the path is one that Python would not import.
            packages.add(keyword(package.name))
            for point in package.entry_points.select(group=GROUP):
                found.add(Declared(keyword(point.name), point.value.partition(":")[0].strip()))
        except Exception as error:
            if GROUP in listing:
                name = _package_name(package)
                unreadable[name] = f"The entry points of the package {name} are garbled: {error}."
    return sorted(found), unreadable


def _package_name(package: Distribution) -> str:
    try:
        return package.name or "with no name"
    except Exception:
        return "with no name"


def folder_of(module: str) -> Path | None:
    """A package's own folder, or the one that a plain module is in."""
    parent, _, last = module.rpartition(".")
    if parent in sys.modules:
        roots, inner = getattr(sys.modules[parent], "__path__", ()), [last]
    else:
        # Given a dotted name, `find_spec` would import the packages above it.
        top, *inner = module.split(".")
        try:
            spec = find_spec(top)
        except (ImportError, ValueError):
            return None
        if spec is None:
            return None
        if spec.submodule_search_locations is None:
            return Path(spec.origin).parent if spec.origin else None
        roots = spec.submodule_search_locations
    for root in roots:
        place = Path(root, *inner)
        if place.is_dir():
            return place
        if place.with_suffix(".py").is_file():
            return place.parent
    return None
