"""The sizes of what is bought, and every clearance. Measure yours, and change them here."""

from dataclasses import dataclass

# Clearances, on each side.
SLIDE = 0.25  # A bushing on a tube.
FIT = 0.15  # A part that is pushed on, and glued or screwed.
RUNNING = 0.5  # Around anything that turns.
BACKLASH = 0.3  # Between gear teeth, in all.
FINGER_GAP = 20.0  # Between parts that close on each other.

WALL = 3.5
BED = 220.0


@dataclass(frozen=True)
class Tube:
    """Square aluminium tube."""

    side: float
    wall: float

    @property
    def bore(self) -> float:
        return self.side - 2 * self.wall


#: Outer, middle and inner. Inside 1 in tube, 3/4 in leaves no room for the cord and its pulley.
TUBES = {
    "metric": (Tube(35, 2), Tube(25, 1.5), Tube(15, 1)),
    "inch": (Tube(31.75, 1.59), Tube(25.4, 1.59), Tube(15.88, 1.59)),
}


@dataclass(frozen=True)
class Thread:
    size: float
    #: A hole that the screw cuts its own thread in.
    pilot: float
    clear: float
    head: float
    head_height: float


M3, M2 = Thread(3, 2.6, 3.3, 5.5, 3), Thread(2, 1.7, 2.3, 3.8, 2)

# NEMA 17, type 17HS4401.
MOTOR_SIDE, MOTOR_LENGTH, MOTOR_HOLES, MOTOR_BOSS = 42.3, 40.0, 31.0, 22.0
MOTOR_SHAFT, MOTOR_SHAFT_LENGTH, MOTOR_PLUG = 5.0, 24.0, 10.0
MOTOR_STEPS = 200
COUPLER_DIAMETER, COUPLER_LENGTH = 19.0, 25.0

# Tr8x4 lead screw, its brass nut and its lock collar, and a 608 bearing.
SCREW_DIAMETER, SCREW_PITCH_DIAMETER, SCREW_LEAD = 8.0, 7.0, 4.0
NUT_FLANGE, NUT_FLANGE_HEIGHT, NUT_BODY, NUT_HEIGHT, NUT_HOLES = 22.0, 3.5, 10.2, 15.0, 16.0
LOCK_COLLAR, LOCK_COLLAR_HEIGHT = 14.0, 9.0
BEARING, BEARING_HEIGHT = 22.0, 7.0

# V623ZZ grooved bearing, and braided fishing line. The cord's centre runs at `PULLEY_RADIUS`.
PULLEY_RIM, PULLEY_WIDTH, PULLEY_RADIUS, CORD = 12.0, 4.0, 5.0, 0.7
CUSHION = 6.0
MAGNET = 6.0

# KW11 lever microswitch: length, thickness, height; its holes; and its lever's height as it trips.
SWITCH, SWITCH_HOLES, SWITCH_HOLE_HEIGHT, SWITCH_TRIPS = (20.0, 6.4, 10.2), 9.5, 2.9, 2.5

# MG90S servo. Heights are from its underside; its shaft is off centre.
SERVO_BODY, SERVO_TAB_SPAN, SERVO_HOLES = (23.0, 12.4, 28.5), 32.4, 28.0
SERVO_TAB_UNDER, SERVO_TAB, SERVO_SHAFT_OFFSET = 18.5, 2.5, 5.4
HORN_HUB, HORN_TOP = 7.2, 34.0

# Boards: their outlines with all that is plugged into them, and their holes.
UNO = (68.6, 53.4, 42.0)
UNO_HOLES = ((13.97, 2.54), (15.24, 50.8), (66.04, 7.62), (66.04, 35.56))
USB_PLUG = 45.0
PI = (85.0, 56.0, 20.0)
#: A Pi 3, 4 or 5 uses the first four, and a Zero the first two and the last two.
PI_HOLES = ((3.5, 3.5), (61.5, 3.5), (3.5, 52.5), (61.5, 52.5), (3.5, 26.5), (61.5, 26.5))
#: Panel parts: the hole, and the diameter and depth of what is behind it.
MUSHROOM, START_BUTTON = (22.3, 42.0, 48.0), (12.2, 18.0, 25.0)
STAND_SOCKET, POINTER_SOCKET = (16.2, 22.0, 16.0), (12.2, 17.0, 14.0)
POWER_JACK, FUSE_HOLDER = (8.2, 13.0, 18.0), (12.2, 17.0, 30.0)
