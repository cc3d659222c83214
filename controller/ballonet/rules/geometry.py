"""Bearings and lengths on the table, and the words for them."""

import math

from ballonet.rules.text import Height, Length, Rise, Text

__all__ = [
    "EIGHT_POINTS",
    "bearing",
    "counted",
    "direction",
    "eighths_between",
    "height",
    "inches",
    "offset",
    "rise",
]

_POINTS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
EIGHT_POINTS = {45 * n: p for n, p in enumerate(("N", "NE", "E", "SE", "S", "SW", "W", "NW"))}


def offset(distance: float, toward: float) -> tuple[float, float]:
    """East and north. Rounded, so that due east has no northing at all."""
    angle = math.radians(toward)
    return round(distance * math.sin(angle), 9) + 0.0, round(distance * math.cos(angle), 9) + 0.0


def bearing(east: float, north: float) -> float:
    return math.degrees(math.atan2(east, north)) % 360


def eighths_between(one: float, other: float) -> int:
    """The angle between two bearings in steps of 45°, to the nearest: 0 to 4."""
    return math.floor(abs((one - other + 180) % 360 - 180) / 45 + 0.5)


def direction(toward: float) -> str:
    """ "east", or "east (72°)" between the eight points."""
    degrees = round(toward) % 360
    point = _POINTS[math.floor(degrees / 45 + 0.5) % 8]
    return point if degrees % 45 == 0 else f"{point} ({degrees}°)"


def _written(length: float) -> str:
    return f"{round(length, 2) + 0.0:.12g} in"


def inches(length: float) -> Text:
    return Text(Length(length, _written(length)))


def height(altitude: float) -> Text:
    """As `inches`, for a height above the table."""
    return Text(Height(altitude, _written(altitude)))


def rise(change: float) -> Text:
    """As `inches`, for a change of height, up or down."""
    return Text(Rise(change, _written(change)))


def counted(number: int, one: str, many: str | None = None) -> str:
    """ "1 hit", "3 hits"."""
    return f"{number} {one if number == 1 else many or one + 's'}"
