"""A model is never sent below its floor, where its terrain is."""

from ballonet.rig.calibration import Height, height_for
from ballonet.rig.config import StandConfig


def test_a_craft_below_the_floor_is_shown_at_the_floor():
    stand = StandConfig(name="1", travel_mm=500, floor_mm=40)
    assert height_for(1, stand, scale_mm_per_inch=10) == Height(40, clipped=True)
    assert height_for(5, stand, scale_mm_per_inch=10) == Height(50, clipped=False)
