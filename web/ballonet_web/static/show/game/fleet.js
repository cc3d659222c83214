// Draws the craft, with their trails, shadows and ropes.
import { fillBox, strokeLine } from "../canvas.js";
import { INK, craftColour } from "../palette.js";
import { drawOval } from "./decals.js";
import { drawFire, drawSmoke } from "./fire.js";
import { drawParts } from "./kinds.js";
import { asStamped, stampCraft } from "./stamps.js";

const BADLY_DAMAGED = 0.5;
const MOST_JOSTLE = 0.55;
const BOB_PX = 3;
const STRONG_WIND = 0.55;

export function drawTrail(ctx, camera, flyer) {
  const ahead = flyer.isTravelling ? flyer.route.length - 1 : 0;
  const places = [...flyer.data.path.slice(0, flyer.data.path.length - ahead), flyer.place];
  const points = camera.points(places.map((place) => camera.inView(...place)));
  ctx.setLineDash([camera.unit * 0.6, camera.unit * 1.2]);
  strokeLine(ctx, craftColour(flyer.data.number), camera.unit * 0.5, points);
  ctx.setLineDash([]);
}

// The line up from its shadow is what tells a high craft from a far one.
function drawShadow(ctx, camera, { kind }, look) {
  const { x, y } = look.shadow;
  const colour = craftColour(look.number);
  const radius = look.size * kind.shadow;
  drawOval(ctx, "#17293f55", x, y, radius, look.size * 0.065);
  if (!look.isAloft) return;
  drawOval(ctx, colour, x, y, camera.unit * 0.9, camera.unit * 0.4);
  ctx.fillStyle = colour;
  const dash = Math.ceil(camera.unit);
  const thickness = Math.ceil(camera.unit * 0.4);
  const underside = kind.hasEnvelope ? look.y : look.middle;
  for (let top = Math.round(y) - dash; top > underside; top -= 2 * dash) {
    // It slants to a craft that is drawn aside.
    const middle = x + ((look.x - x) * (y - top)) / (y - underside);
    ctx.fillRect(Math.round(middle - thickness / 2), top, thickness, dash);
  }
}

function drawRope(ctx, camera, flyer, look) {
  const { anchor, x, y } = flyer.data;
  // A rope that hangs straight down is tied to a wagon, which goes where the craft goes.
  const isBelow = Math.hypot(anchor[0] - x, anchor[1] - y) < 0.1;
  const peg = isBelow ? look.shadow : camera.onGround(...camera.inView(...anchor));
  ctx.beginPath();
  ctx.moveTo(peg.x, peg.y);
  ctx.quadraticCurveTo((peg.x + look.x) / 2 + (peg.y - look.y) * 0.08, peg.y * 0.7 + look.y * 0.3, look.x, look.y);
  ctx.strokeStyle = INK;
  ctx.lineWidth = camera.unit * 0.3;
  ctx.stroke();
  fillBox(ctx, "#6b4524", peg.x - camera.unit, peg.y - camera.unit, camera.unit * 2, camera.unit * 1.2);
}

// Balloons that would hide each other lean apart, as a bunch does. Their baskets keep their places.
function jostle(look, others) {
  let lean = 0;
  for (const other of others) {
    const [across, down] = [(look.x - other.x) / look.size, (look.y - other.y) / look.size];
    const nearness = Math.max(1 - Math.hypot(across, down) / 0.6, 0);
    lean += nearness * Math.tanh(across * 12 + (look.number - other.number) * 0.5);
  }
  return MOST_JOSTLE * Math.tanh(lean * 0.8);
}

function drawBody(ctx, flyer, look) {
  const { kind, condition } = flyer;
  if (kind.hasEnvelope || !look.isAloft) return stampCraft(ctx, flyer, look);
  // Craft are out of step with each other. At rest, a wing is up and a propeller is seen whole.
  const isAtRest = condition.wrecked || !look.time;
  const phase = isAtRest ? 0 : (look.time / kind.cycleS + look.number * 0.37) % 1;
  const stamped = asStamped(look);
  drawParts(ctx, kind.behind, stamped, phase);
  stampCraft(ctx, flyer, look);
  drawParts(ctx, kind.inFront, stamped, phase);
}

function drawFlyer(ctx, flyer, look, across, time) {
  const { kind, condition: { wrecked, burning } } = flyer;
  const sway = Math.sin(time * 2.5 + look.number * 2);
  // Leans go in steps, which would show in a slow sway. So only a strong wind rocks a craft.
  const gusting = kind.hasEnvelope && Math.abs(across) > STRONG_WIND ? 0.08 : 0;
  const heel = kind.pitch ? -flyer.facing * Math.max(-kind.pitch, Math.min(flyer.climb, kind.pitch)) : across * 0.2;
  const lean = look.isAloft ? heel + sway * gusting + (wrecked ? 0.35 * flyer.facing : 0) : 0;
  const middleX = look.x + (look.y - look.middle) * Math.sin(lean + look.jostle);
  const isAlight = burning || (wrecked && kind.burns);
  const isSmoking = isAlight || (look.damage > BADLY_DAMAGED && kind.burns);
  if (isSmoking) drawSmoke(ctx, middleX, look.middle, look.size * (isAlight ? 1 : 0.75), across, time + look.number);
  const bob = look.isAloft ? Math.sin(time * 1.3 + look.number) * BOB_PX : 0;
  drawBody(ctx, flyer, { ...look, y: look.y + bob, lean: lean + look.jostle, time });
  if (isAlight) drawFire(ctx, middleX, look.middle, look.size * 0.36, time + look.number);
}

// `looks` has each flyer's look. `across` is the wind, and `time` is constant for reduced motion.
export function drawFleet(ctx, camera, looks, across, time) {
  const farthestFirst = [...looks].sort(([a], [b]) => b.place[1] - a.place[1]);
  for (const [flyer, look] of farthestFirst) {
    drawShadow(ctx, camera, flyer, look);
    if (flyer.data.anchor) drawRope(ctx, camera, flyer, look);
  }
  const balloons = [...looks.values()].filter(({ shape }) => shape === "hot-air" || shape === "gas");
  for (const [flyer, look] of farthestFirst) {
    drawFlyer(ctx, flyer, { ...look, jostle: balloons.includes(look) ? jostle(look, balloons) : 0 }, across, time);
  }
}
