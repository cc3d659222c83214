"""Inches or centimetres, as each phone prefers."""

import re

from flask import request

from ballonet.rules import geometry

CM_AN_INCH = 2.54
#: The rules write every length as `geometry.inches` does.
_LENGTH = re.compile(r"(?<![\w.])(\d+(?:\.\d+)?) in\b")


def metric() -> bool:
    return request.cookies.get("units") == "cm"


def lengths(text: str) -> str:
    """A sentence, in this phone's units."""
    if not metric():
        return text
    return _LENGTH.sub(lambda found: f"{round(float(found[1]) * CM_AN_INCH, 1):g} cm", text)


def measure(inches: float) -> str:
    return f"{round(inches * CM_AN_INCH, 1):g} cm" if metric() else geometry.inches(inches)
