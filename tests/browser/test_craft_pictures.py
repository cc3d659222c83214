"""Every shape of craft, as the big screen and a phone draw it."""

import json
from itertools import product
from typing import get_args

import pytest

from ballonet.rules.pose import CraftPose, Shape
from ballonet_web.app import create_app
from tests.support.browser import SCREEN
from tests.support.service import Service, until

SHAPES = get_args(Shape)
WITH_NO_ENVELOPE = [shape for shape in SHAPES if shape not in ("balloon", "airship")]
STATES = {
    "flying": {},
    "westward": {"heading": 270},
    "scratched": {"health": 0.9},
    "holed": {"health": 0.5},
    "burning": {"burning": True},
    "wrecked": {"wrecked": True, "altitude": 0},
    "landed": {"altitude": 0},
}
#: Draws one of the game's craft alone, in the first colour and as changed, and gives the picture.
DRAW_ALONE = """async ([name, changes, time]) => {
  const { stage } = await import("/static/show/game/main.js");
  const { Flyer } = await import("/static/show/game/flyer.js");
  const { drawFleet } = await import("/static/show/game/fleet.js");
  const { layer } = await import("/static/show/canvas.js");
  const { Camera } = await import("/static/show/game/camera.js");
  // The stage's own camera shrinks when the machine is busy.
  const camera = new Camera(1000, 600, { width: 72, depth: 48, ceiling: 36 }, 7, []);
  const { data } = stage.flyers.get(name);
  const flyer = new Flyer({ ...data, number: 0, stand: null, x: 0, y: 0, ...changes });
  flyer.advance({ step: 0.1, still: true }, 36);
  const look = flyer.lookIn(camera);
  const picture = layer(200, 200, (ctx) => {
    // Whatever the time, it is put back from where it has bobbed to.
    const bob = look.isAloft ? Math.sin(time * 1.3) * 3 : 0;
    ctx.translate(100 - Math.round(look.x), 170 - Math.round(look.y + bob));
    drawFleet(ctx, camera, new Map([[flyer, { ...look, shadow: { x: 0, y: 0 } }]]), 0, time);
  });
  return picture.toDataURL();
}"""
ARE_LOADED = '[...document.querySelectorAll("html > main use")].every((use) => use.getBBox().width)'
IS_DRAWN = 'import("/static/show/game/main.js").then(({ stage }) => stage?.looks.size)'


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pictures")
    lines = ['title = "One of each"', 'rules = "freeplay"']
    for place, shape in enumerate(SHAPES):
        craft = {"name": shape, "kind": shape, "altitude": 12, "x": 8 * place - 24}
        lines += ["[[craft]]", *(f"{key} = {json.dumps(value)}" for key, value in craft.items())]
    scenario = folder / "one-of-each.toml"
    scenario.write_text("\n".join(lines))
    with Service(folder / "data", scenario) as service:
        yield service


def cases():
    """A balloon or an airship is the same on the ground, and a balloon has no front."""
    same = {("balloon", "landed"), ("airship", "landed"), ("balloon", "westward")}
    return [case for case in product(SHAPES, STATES) if case not in same]


def alike(pictures):
    cases_of = {}
    for case, picture in pictures.items():
        cases_of.setdefault(picture, []).append(case)
    return [cases for cases in cases_of.values() if len(cases) > 1]


def test_the_big_screen_draws_each_shape_and_state_differently(service, device):
    page = device(service, "/screen", SCREEN, reduced_motion="reduce").page
    until(lambda: page.evaluate(IS_DRAWN))
    pictures = {
        (shape, state): page.evaluate(DRAW_ALONE, [shape, STATES[state], 0])
        for shape, state in cases()
    }
    assert alike(pictures) == [[("balloon", "wrecked"), ("airship", "wrecked")]]
    for shape in WITH_NO_ENVELOPE:
        later = [page.evaluate(DRAW_ALONE, [shape, state, 0.15]) for state in ({}, {"altitude": 0})]
        assert later[0] != pictures[shape, "flying"], shape
        assert later[1] == pictures[shape, "landed"], shape
        assert page.evaluate(DRAW_ALONE, [shape, {"inflated": False, "altitude": 0}, 0]) == later[1]


def test_a_phone_draws_each_shape_and_state_differently(service, device, table):
    templates = create_app(table.session).jinja_env
    model = templates.get_template("parts/pictures.html").module.model
    mark = templates.get_template("parts/map.html").module.piece
    drawn = {("nothing", "at all"): ""}
    for shape, state in cases():
        pose = CraftPose("Red", **{"altitude": 12, "shape": shape} | STATES[state])
        drawn[shape, state] = model(pose)
    for shape, heading in product(SHAPES, (0, 135)):
        drawn[shape, heading] = mark(
            CraftPose("Red", 12, shape=shape, heading=heading), 0, -35, None, 7
        )
    page = device(service, "referee", reduced_motion="reduce").page
    frame = '<svg class="c0" width="96" height="78" viewBox="-48 -74 96 78">{}</svg>'
    page.evaluate("document.body.hidden = true")
    page.evaluate("document.documentElement.append(document.createElement('main'))")
    pictures = {}
    for case, drawing in drawn.items():
        place = page.locator("html > main")
        place.evaluate("(main, html) => main.innerHTML = html", frame.format(drawing))
        until(lambda: page.evaluate(ARE_LOADED))
        pictures[case] = page.screenshot(clip={"x": 0, "y": 0, "width": 120, "height": 100})
    assert alike(pictures) == []


def test_craft_move_on_a_phone_unless_motion_is_reduced(service, device):
    page = device(service, "referee").page
    moving = """document.querySelector(".sky").getAnimations({ subtree: true })
      .filter((each) => each.animationName)
      .map((each) => each.effect.target.closest(".flyer").dataset.craft)"""
    assert set(page.evaluate(moving)) == set(WITH_NO_ENVELOPE)
    page.emulate_media(reduced_motion="reduce")
    assert page.evaluate(moving) == []
