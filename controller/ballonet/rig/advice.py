"""What each fault means, and what to do about it."""

from ballonet.rig.driver import Fault

UNHOMED = "Its height is unknown. Clear the table, then tap Home."

ADVICE = {
    Fault.SWITCH_MISSING: (
        "Its home switch does not answer. Check the switch's plug and wire, and that the motor "
        "lifts the stand. Then tap Home."
    ),
    Fault.SWITCH_STUCK: (
        "Its home switch did not release. Free the lever, check that the motor turns the right "
        "way, then tap Home."
    ),
    Fault.SWITCH_NOT_REACHED: (
        "It never reached its home switch. Look for a stuck tube, a loose coupler or a shorted "
        "switch wire. Support the model before you touch it. Then tap Home."
    ),
    Fault.SWITCH_TRIPPED: (
        "Its home switch opened in mid-air. Check the stand's plug, and whether it has slipped. "
        "Then tap Home."
    ),
    Fault.POWER_LOST: (
        "The motors have lost power. Release the emergency stop, press Start on the control box, "
        "then tap Home."
    ),
    Fault.LINK_LOST: "Its controller was out of reach. Check the cable, then tap Home.",
    Fault.RESET: "Its controller restarted. Check the USB cable and the supply, then tap Home.",
    Fault.HOST_SILENT: "Its controller stopped hearing from this computer, and braked. Tap Home.",
}
