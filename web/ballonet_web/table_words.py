"""Sentences about seats and the table's settings."""

from ballonet.session.seating import seats_in
from ballonet.session.seats import LastSeat
from ballonet.session.settings import Settings
from ballonet.session.view import View
from ballonet_web.units import altitude, measure


def scale(settings: Settings) -> str:
    """All that "Scale, north and size" sets, as part of a sentence."""
    top = f"{altitude(settings.display_ceiling)} at the top of a stand"
    true_scale = "on" if settings.true_scale else "off"
    size = f"{measure(settings.table_width)} by {measure(settings.table_depth)}"
    return f"{top}, true scale {true_scale}, north at {settings.north:g}°, and a table {size}"


def why_seat_ended(last: LastSeat, view: View) -> str:
    seat, match = last.seat, view.match
    if match is None or last.game != str(match.last.game):
        return "Another game is on the table, and seats end with their game."
    if seat not in seats_in(match.state):
        if seat.whole_side:
            return f"{seat.name} has no craft or gun left in the game."
        return f"{seat} has been removed from the game, or renamed."
    if seat in view.taken.values():
        return f"{seat} is now played from another phone or browser."
    return f"{seat} has been freed."
