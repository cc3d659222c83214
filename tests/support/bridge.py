"""The tests' board on a pty, and a rig file that names it."""

from pathlib import Path

from ballonet import simulator
from tests.support.chip import Board


class Bridge(simulator.Bridge):
    def __init__(self, folder, kind="chip", slot=0, blank=False):
        super().__init__(Board(kind, slot), Path(folder, f"uno{slot}"), blank=blank)


def rig_file(port, travel_mm=600, stands=4, **settings):
    extra = "".join(f"{key} = {value}\n" for key, value in settings.items())
    tables = (
        f'[[stand]]\nname = "{n + 1}"\naxis = "{axis}"\ntravel_mm = {travel_mm}\n{extra}'
        for n, axis in enumerate("XYZA"[:stands])
    )
    return f'driver = "uno"\n[[board]]\nport = "{port}"\n{"".join(tables)}[pointer]\n'
