"""Rule sets installed as pip would leave them, in a folder on `sys.path`."""

import importlib
import os
import sys
from contextlib import contextmanager
from pathlib import Path

from ballonet import games

EXAMPLE = Path(__file__).parents[2] / "docs/example-game"
KITES = (EXAMPLE / "ballonet_kites/__init__.py").read_text()
FIRST_FLIGHT = (EXAMPLE / "ballonet_kites/scenarios/first-flight.toml").read_text()


def scenario_for(rules):
    return f'title = "A day of {rules}"\nrules = "{rules}"\ncraft = [{{ name = "Dragon" }}]\n'


class Site:
    def __init__(self, path):
        self.path = path

    def install(self, name, code=KITES, scenarios=None, module=None):
        module = module or f"plug_{name}"
        folder = self.path.joinpath(*module.split("."))
        (folder / "scenarios").mkdir(parents=True)
        (folder / "__init__.py").write_text(code)
        if scenarios is None:
            scenarios = {f"{name}-day": scenario_for(name)}
        for stem, text in scenarios.items():
            (folder / "scenarios" / f"{stem}.toml").write_text(text)
        self.declare(module.replace(".", "_"), f"[ballonet.games]\n{name} = {module}\n")

    def declare(self, package, entry_points):
        info = self.path / f"{package}-1.0.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text(entry_points)
        # The metadata finder remembers a folder's listing by its time, which may not have ticked.
        os.utime(self.path, ns=(0, self.path.stat().st_mtime_ns + 10**9 * len(self._packages())))
        importlib.invalidate_caches()
        games.discover()

    def _packages(self):
        return list(self.path.glob("*.dist-info"))


@contextmanager
def site_at(path):
    path.mkdir()
    sys.path.append(str(path))
    try:
        yield Site(path)
    finally:
        sys.path.remove(str(path))
        for name in [name for name in sys.modules if name.startswith(("plug_", "ballonet_kites"))]:
            del sys.modules[name]
        games.discover()
