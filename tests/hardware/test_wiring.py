"""The diagrams, the firmware, the example rig files and the bill all tell one story."""

import re

import pytest
import yaml
from wireviz import wireviz

from hardware.cad import figures, sums
from hardware.cad.sizes import TABLE, TALL

WIRING = figures.HARDWARE / "wiring"


class Diagram:
    def __init__(self, name):
        self.parts, self.wires, connections = {}, [], []
        for sheet in ("power", name):
            text = (WIRING / "shared.yml").read_text() + (WIRING / f"{sheet}.yml").read_text()
            assert "<svg" in wireviz.parse(text, return_types="svg")
            self.parts |= yaml.safe_load(text)["connectors"]
            connections += yaml.safe_load(text)["connections"]
        for start, _, end in connections:
            [(one, ones)], [(other, others)] = start.items(), end.items()
            self.wires += [((one, a), (other, b)) for a, b in zip(ones, others, strict=True)]
        for part, settings in self.parts.items():
            for loop in settings.get("loops", []):
                self.wires.append(tuple((part, settings["pinlabels"][pin - 1]) for pin in loop))

    def net(self, pin, closed=()):
        found, wires = {pin}, [*self.wires, *closed]
        while more := {end for wire in wires if found & set(wire) for end in wire} - found:
            found |= more
        return found

    def pin_of(self, board, part, label):
        [name] = [name for owner, name in self.net((part, label)) if owner == board]
        return name.split()[0]

    def microsteps(self, part):
        return int(re.search(r"1/(\d+) step", self.parts[part]["notes"])[1])


def test_the_uno_diagram_has_the_firmwares_pins():
    header = (figures.HARDWARE.parent / "firmware/avr/pins.h").read_text()
    diagram = Diagram("uno")
    drawn = {f"SWITCH_{a}": diagram.pin_of("Shield", f"Stand_{a}", "SWITCH_NC") for a in "XYZA"}
    drawn |= {
        f"SERVO_{n}": diagram.pin_of("Shield", "Pointer", s)
        for n, s in enumerate(("ARROW", "GAUGE"))
    }
    drawn["MOTOR_POWER"] = diagram.pin_of("Shield", "Divider", "MIDDLE")
    *fixed, drawn["ENABLE"] = re.findall(r"D\d+", diagram.parts["Shield"]["notes"].splitlines()[-1])
    drawn |= zip(
        [f"{role}_{a}" for role in ("STEP", "DIRECTION") for a in "XYZA"], fixed, strict=True
    )
    assert drawn == dict(re.findall(r"#define PIN_(\w+) (\w+)", header))


def test_the_pi_diagram_has_the_example_files_pins():
    diagram = Diagram("pi-only")
    ends = {
        "step": ("A4988", "STEP"),
        "direction": ("A4988", "DIR"),
        "enable": ("A4988", "ENABLE"),
        "switch": ("Stand_X", "SWITCH_NC"),
        "motor_power": ("Divider", "MIDDLE"),
    }
    drawn = {
        name: int(diagram.pin_of("Pi", *end).removeprefix("GPIO")) for name, end in ends.items()
    }
    assert drawn == figures.example("pi-only")["pins"]
    assert [diagram.pin_of("Pi", "Pointer", servo) for servo in ("ARROW", "GAUGE")] == [
        "GPIO12",
        "GPIO13",
    ]


@pytest.mark.parametrize(
    ("example", "diagram", "driver", "size"),
    [
        ("uno-table", "uno", "Shield", TABLE),
        ("uno-tall", "uno", "Shield", TALL),
        ("pi-only", "pi-only", "A4988", TABLE),
    ],
)
def test_the_example_files_have_the_designs_scale(example, diagram, driver, size):
    [stand] = figures.example(example)["stand"]
    steps = sums.steps_per_mm(Diagram(diagram).microsteps(driver))
    assert (stand["steps_per_mm"], stand["travel_mm"]) == (round(steps, 2), size.lift)


@pytest.mark.parametrize(
    ("name", "motors", "logic_v"),
    [("uno", ("Shield", "12V"), 5), ("pi-only", ("A4988", "VMOT"), 3.3)],
)
def test_the_emergency_stop_needs_no_software(name, motors, logic_v):
    diagram = Diagram(name)
    through = lambda part: ((part, "IN"), (part, "OUT"))  # noqa: E731
    running, states = False, []
    for mushroom_out, start in [
        (True, False),
        (True, True),
        (True, False),
        (False, False),
        (False, True),
        (True, False),
    ]:
        closed = [
            through("Fuse"),
            *[through("Mushroom")] * mushroom_out,
            *[through("Start")] * start,
        ]
        closed += [(("Relay", "COMMON"), ("Relay", "NORMALLY_OPEN"))] * running
        live = diagram.net(("Supply", "12V"), closed)
        running = ("Relay", "COIL_PLUS") in live
        assert (motors in live) == (("Buck", "IN") in live) == running
        states.append(running)
    assert states == [False, True, True, False, False, False]
    top, bottom = map(float, re.findall(r"([\d.]+)k", diagram.parts["Divider"]["type"]))
    assert 0.7 * logic_v < 12 * bottom / (top + bottom) < logic_v


def test_the_bill_is_whole_and_marked_as_estimates():
    rows = figures.bill()
    assert list(rows[0]) == ["build", "part", "spec", "quantity", "unit_usd", "notes"]
    assert {row["build"] for row in rows} == {"control", "pointer", "stand_table", "stand_tall"}
    assert all(row["notes"].startswith("Estimate.") for row in rows)
    for size in (TABLE, TALL):
        stock = {row["part"]: row["spec"] for row in rows if row["build"] == f"stand_{size.name}"}
        for name, mm in figures.cut_list(size).items():
            if part := {"tube": "Tube", "screw": "Lead screw"}.get(name.split()[-1]):
                assert mm <= int(re.search(r"(\d{3,}) mm", stock[part])[1])
