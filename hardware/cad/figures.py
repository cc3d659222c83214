"""The guide's tables, which are written from the design so that they cannot drift from it."""

import csv
import tomllib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any

from hardware.cad import accessories, bought, sizes, stand, sums
from hardware.cad.sizes import TABLE, TALL, Stand

HARDWARE = Path(__file__).parents[1]
EXAMPLES = HARDWARE.parent / "controller/ballonet/rig/examples"
VARIANTS = [replace(size, tubing=tubing) for size in (TABLE, TALL) for tubing in bought.TUBES]
_KNOTS = 200
_ROWS = {
    "mass_kg": "Mass with ballast, kg",
    "torque_margin": "Torque margin, at top speed with the heaviest model",
    "holding_margin": "Holding unpowered: detent over back-drive",
    "return_margin": "Coming down: gravity over friction",
    "stop_torque_mnm": "Torque of a Stop, mN·m",
    "stop_margin": "Margin on that",
    "tipping_deg": "Tipping angle at full height, degrees",
    "tipping_tug_n": "Sideways tug on the line that tips it, N",
    "hook_release_n": "Set the hook to release at, N",
    "unclamped_model_g": "Heaviest model that such a hook holds, g",
    "pinch_down_n": "Pinch on the way down, N",
    "stall_push_n": "Push of a stalling motor, upward, N",
    "worst_drop_mm": "Worst drop after a tube sticks, mm",
    "drop_speed_m_s": "The model's speed after it, m/s",
    "cushion_n": "Mean force on the cushion, N",
}


def example(name: str) -> dict[str, Any]:
    return tomllib.loads((EXAMPLES / f"{name}.toml").read_text())


def sums_for(size: Stand) -> sums.Sums:
    """At the speeds of its example rig file."""
    [settings] = example(f"uno-{size.name}")["stand"]
    return sums.work_out(size, settings["plunge_mm_s"], settings["speed_mm_s"])


def cord_length(corners: Sequence[tuple[float, float]]) -> float:
    return sum(abs(x1 - x0) + abs(z1 - z0) for (x0, z0), (x1, z1) in pairwise(corners))


def cut_list(size: Stand) -> dict[str, float]:
    tubes = {name: top - bottom for name, (_, bottom, top, _) in stand.tube_spans(size).items()}
    cords = {name: cord_length(path) + _KNOTS for name, path in stand.cords(size, 0).items()}
    return tubes | {"lead screw": size.screw_top - sizes.SHAFT_TOP - 2} | cords


def bill() -> list[dict[str, str]]:
    with (HARDWARE / "bom.csv").open(newline="") as file:
        return list(csv.DictReader(file))


def _table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [heading, ["---"] * len(heading), *rows]
    return "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)


def page() -> str:
    both, heading = (TABLE, TALL), ("", "table stand", "tall stand")
    facts: dict[str, Sequence[object]] = {
        "Lift, mm": [size.lift for size in both],
        "Height, collapsed and raised, mm": [
            f"{s.arm_top:.0f}, {s.arm_top + 2 * s.stroke:.0f}" for s in both
        ],
        "Base diameter, mm": [2 * size.base_radius for size in both],
        "Ballast, g": [size.ballast_g for size in both],
        "Largest model: grams, height, and width as it turns": [
            f"{s.model_g}, {s.model_height}, {2 * s.model_radii[1]}" for s in both
        ],
        "Steps a millimetre, at 1/8 and 1/2 step": [
            f"{sums.steps_per_mm(8):.2f}, {sums.steps_per_mm(2):.2f}"
        ]
        * 2,
    }
    worked = [sums_for(size) for size in both]
    for name, label in _ROWS.items():
        facts[label] = [f"{v:.{int(v < 20)}f}" for v in (getattr(found, name) for found in worked)]
    cuts = [
        (name.capitalize(), *(f"{cut_list(s)[name]:.0f}" for s in both)) for name in cut_list(TABLE)
    ]
    built = stand.assembly(TABLE), accessories.pointer(), accessories.control()
    screws = [Counter((s.thread.size, s.length) for s in each.screws) for each in built]
    counts = [
        (f"M{k[0]} × {k[1]}", *(c[k] for c in screws))
        for k in sorted({k for c in screws for k in c})
    ]
    costs: Counter[str] = Counter()
    for row in bill():
        costs[row["build"]] += int(row["quantity"]) * int(row["unit_usd"])
    total = costs["control"] + costs["pointer"] + costs["stand_table"]
    return f"""# Figures

`make hardware` writes this page from the design. Everything on it is calculated, and nothing is
measured. The assumptions head [cad/sums.py](cad/sums.py). The figures are for metric tube.

{_table(heading, ((label, *values) for label, values in facts.items()))}
## Cut list, mm

The same for metric and inch tube. Drill one 2.5 mm hole in the middle of one face of each tube:
{sizes.SLEEVE / 2:g} mm from the top of the outer and middle tubes, and 9 mm from the top of
the inner. The outer has a second on that face, 6 mm from its bottom.

{_table(heading, cuts)}
## Screws

{_table(("", "a stand", "pointer", "control box"), counts)}
## Cost

Estimates, for whole retail packs, before shipping and tax. One table stand, the pointer and the
control come to **US${total}**.

{_table(("build", "US$"), costs.items())}"""
