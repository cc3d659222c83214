import itertools
from dataclasses import replace

import pytest
from build123d import Axis, Vector

from hardware.cad import accessories, bought, figures, sizes, stand, sums
from hardware.cad.parts import base, hook
from hardware.cad.sizes import TABLE

each_stand = pytest.mark.parametrize("size", figures.VARIANTS, ids=lambda s: f"{s.name}-{s.tubing}")
BUILDS = {f"{s.name}-{s.tubing}": lambda s=s: stand.assembly(s) for s in figures.VARIANTS}
BUILDS |= {
    make.__name__: make for make in (accessories.pointer, accessories.control, accessories.models)
}
each_build = pytest.mark.parametrize("name", BUILDS)


def shared_mm3(one, other, boxes=None):
    a, b = boxes or (one.bounding_box(), other.bounding_box())
    if any(
        high <= low + 1e-4
        for high, low in [*zip(a.max, b.min, strict=True), *zip(b.max, a.min, strict=True)]
    ):
        return 0
    common = one & other
    return sum(solid.volume for solid in common.solids()) if common else 0


def clashes(pieces, only_moving=False):
    boxed = [(piece, piece.solid.bounding_box()) for piece in pieces]
    return [
        (a.name, b.name)
        for (a, box_a), (b, box_b) in itertools.combinations(boxed, 2)
        if not (only_moving and a.rises == b.rises and "cord" not in (a.material, b.material))
        and shared_mm3(a.solid, b.solid, (box_a, box_b)) > 0.01
    ]


@each_build
def test_each_printed_part_is_one_valid_solid_that_fits_the_bed(name):
    printed = [piece for piece in BUILDS[name]().pieces if piece.material == "printed"]
    assert printed
    for piece in printed:
        assert (piece.name, len(piece.solid.solids()), piece.solid.is_valid) == (
            piece.name,
            1,
            True,
        )
        assert max(piece.solid.bounding_box().size) <= bought.BED, piece.name


@each_stand
def test_nothing_collides_anywhere_along_the_travel(size):
    assert clashes(stand.raised(size, 0)) == []
    # Closely near home, where the collars, the finger and the screw's tip all pass one another.
    rises = [-0.4, 3, 8, 15, 25, 40, *(size.stroke * n / 8 for n in range(2, 9))]
    assert [
        (rise, found) for rise in rises if (found := clashes(stand.raised(size, rise), True))
    ] == []


def test_a_clash_would_be_found():
    assert ("arm", "home switch") in clashes(stand.raised(TABLE, -1), True)
    assert ("arm", "hook") in clashes(stand.raised(replace(TABLE, model_height=280), 200), True)


@each_stand
def test_stages_keep_their_overlap_and_fingers_their_room(size):
    top = {p.name: p.solid.bounding_box() for p in stand.raised(size, size.stroke)}
    for collar, foot, tube in (
        ("outer collar", "middle foot", "outer tube"),
        ("middle collar", "inner foot", "middle tube"),
    ):
        assert size.overlap <= top[tube].max.Z + sizes.PLATE / 2 - (
            top[foot].min.Z + sizes.FOOT / 2
        ), collar
    assert top["lead screw"].max.Z > top["nut"].max.Z + 5
    assert pytest.approx(size.lift) == top["largest model"].min.Z
    home = {p.name: p.solid.bounding_box() for p in stand.assembly(size).pieces}
    assert home["middle collar"].min.Z - home["outer collar"].max.Z >= bought.FINGER_GAP
    assert size.arm_bottom - home["middle collar"].max.Z >= bought.FINGER_GAP
    assert home["handle"].max.Z < 100


@each_stand
def test_the_cords_neither_stretch_nor_slacken(size):
    low, high = (
        [figures.cord_length(path) for path in stand.cords(size, rise).values()]
        for rise in (0, size.stroke)
    )
    assert low == pytest.approx(high)


@pytest.mark.parametrize("name", ["pointer", "control"])
def test_the_accessories_go_together(name):
    assert clashes(BUILDS[name]().with_screws) == []


@pytest.mark.parametrize("name", [name for name in BUILDS if name != "models"])
def test_every_screw_bites_and_a_key_can_reach_it(name):
    built = BUILDS[name]()
    for screw in built.screws:
        thread, host = screw.thread, built[screw.into]
        ring_mm2 = 3.14159 / 4 * (thread.size**2 - thread.pilot**2)
        bite = shared_mm3(screw.along(thread.size, 0, screw.length), host.solid) / ring_mm2
        assert bite >= (0.9 if host.material == "aluminium" else 3), screw
        assert built.seat(screw).step <= screw.step
        key = screw.along(thread.size + 1, -thread.head_height - 25, -thread.head_height)
        fitted = [p for p in built.pieces if p.step <= screw.step and p.material != "model"]
        if screw.on_the_bench:
            fitted = [p for p in fitted if p.step == screw.step and p.rises == host.rises]
        assert [piece.name for piece in fitted if shared_mm3(key, piece.solid) > 0.01] == [], screw


def test_the_gears_mesh_through_a_whole_tooth():
    built, ratio = accessories.pointer(), sizes.SERVO_TEETH / sizes.ARROW_TEETH
    servo_axis = Axis(Vector(sizes.GEAR_CENTRES, 0, 0), (0, 0, 1))
    for part in range(5):
        degrees = 360 / sizes.SERVO_TEETH * part / 5
        driver = built["servo gear"].solid.rotate(servo_axis, degrees)
        free, forced = (
            built["arrow gear"].solid.rotate(Axis.Z, slip - ratio * degrees) for slip in (0, 2)
        )
        assert shared_mm3(driver, free) == 0 < shared_mm3(driver, forced)
    assert figures.example("uno-table")["pointer"]["gear_ratio"] == ratio
    assert shared_mm3(built["arrow"].solid.rotate(Axis.Z, 180), built["needle"].solid) == 0


@each_stand
def test_the_sums(size):
    found = figures.sums_for(size)
    assert min(found.torque_margin, found.stop_margin) >= 2
    assert min(found.holding_margin, found.return_margin) >= 1.3
    assert found.tipping_deg >= 20
    assert found.pinch_down_n < 20
    assert found.unclamped_model_g >= (size.model_g if size.name == "table" else 200)
    assert base.ballast(size).volume * sums.BALLAST_DENSITY / 1000 >= size.ballast_g
    assert hook.cavity(size).volume * sums.BALLAST_DENSITY / 1000 >= sums.HOOK_G - 4


def test_the_printable_models_are_within_the_table_stands_limits():
    built = accessories.models()
    grams = sum(built[f"{part} 25 mm"].solid.volume for part in ("balloon", "basket")) * 1.27 / 1000
    assert grams < 0.7 * TABLE.model_g
    assert TABLE.model_height > built["balloon 25 mm"].solid.bounding_box().max.Z


def test_the_page_of_figures_is_the_designs():
    assert (figures.HARDWARE / "figures.md").read_text() == figures.page()
