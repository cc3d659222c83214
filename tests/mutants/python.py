"""The controller's safety rules, each broken in turn."""

from tests.mutants.mutant import Mutant

MUTANTS = [
    Mutant(
        name="no floor clamp in calibration.py",
        file="controller/ballonet/rig/calibration.py",
        old="max(wanted_mm, stand.floor_mm)",
        new="wanted_mm",
        killed_by="tests/rig/test_floor.py",
    ),
]
