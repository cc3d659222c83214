"""Readings and statuses with all left out that changes from moment to moment.

A moving position and a count of link errors are no reason to reconcile, or to draw a page again.
Outlines are only for comparing.
"""

from ballonet.rig.driver import LinkReading, Readings, StandState
from ballonet.rig.status import RigStatus


def readings_outline(readings: Readings) -> object:
    stands = [
        (stand.position_mm is None, stand.switch_open, stand.fault)
        if stand.state is StandState.MOVING
        else stand
        for stand in readings.stands.values()
    ]
    pointer = readings.pointer
    return vars(readings) | {
        "stands": stands,
        "pointer": (pointer.moving, pointer.epoch) if pointer else None,
        "links": [_link_outline(link) for link in readings.links],
    }


def status_outline(status: RigStatus) -> object:
    return vars(status) | {
        "stands": [vars(stand) | {"position_mm": 0, "altitude": 0} for stand in status.stands],
        "pointer": vars(status.pointer) | {"toward": 0, "strength": 0},
        "links": [_link_outline(link) for link in status.links],
    }


def _link_outline(link: LinkReading) -> object:
    return vars(link) | {"errors": 0}
