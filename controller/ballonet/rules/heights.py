"""A game's own measure of height, such as pegs or named levels."""

import math
from dataclasses import dataclass

__all__ = ["HeightScale"]


@dataclass(frozen=True)
class HeightScale:
    """Heights are stored in inches. This is only how they read."""

    #: What one unit is called, and what several are. With none, there are only levels.
    unit: str | None = None
    units: str | None = None
    inches: float = 1
    #: Named heights, in inches.
    levels: tuple[tuple[str, float], ...] = ()
    #: The highest that its rules name, in inches, which a printed scale must reach.
    highest: float = 0

    @property
    def several(self) -> str:
        return self.units or f"{self.unit}s"

    def level_at(self, altitude: float) -> str | None:
        for name, height in self.levels:
            if math.isclose(height, altitude, abs_tol=1e-6):
                return name
        return None

    def word_change(self, inches: float) -> str | None:
        """ "2 pegs", or None if there is no unit."""
        if self.unit is None:
            return None
        count = round(inches / self.inches, 2) + 0.0
        return f"{count:.12g} {self.unit if count == 1 else self.several}"

    def word_height(self, altitude: float) -> str | None:
        """The level's name, or else the height in units, or else None."""
        return self.level_at(altitude) or self.word_change(altitude)
