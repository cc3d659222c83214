"""Inches or centimetres, as each phone prefers."""

from collections.abc import Iterable

from flask import request

from ballonet.rules import geometry, prose

CM_AN_INCH = 2.54


def metric() -> bool:
    return request.cookies.get("units") == "cm"


def lengths(text: str, names: Iterable[str] = ()) -> str:
    """A sentence, in this phone's units. In plain prose, these craft's names are left alone."""
    if not metric():
        return text
    return prose.find_lengths(text, names).measured(measure)


def measure(inches: float) -> str:
    return f"{round(inches * CM_AN_INCH, 1):g} cm" if metric() else geometry.inches(inches)
