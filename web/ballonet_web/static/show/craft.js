// Craft as sprites, each painted once for its look and size, and their flames.
import { fillOval, layer, placed } from "./canvas.js";
import { paintAirship, paintCollapsed, paintGasBalloon, paintHotAirBalloon } from "./envelopes.js";
import { COLOUR_COUNT, CREAM, FIRE, INK, craftColour } from "./palette.js";

// Half the width and the height that each shape reaches, where a balloon is 100 tall.
const SHAPES = {
  "hot-air": { paint: paintHotAirBalloon, halfWidth: 35, height: 111 },
  gas: { paint: paintGasBalloon, halfWidth: 35, height: 111 },
  airship: { paint: paintAirship, halfWidth: 67, height: 70 },
  collapsed: { paint: paintCollapsed, halfWidth: 48, height: 30 },
};
const MARGIN = 4;
const DAMAGE_STAGES = 3;
const SIZE_STEP = 1.15;
const MOST_SPRITES = 200;

const sprites = new Map();

// For shapes that only a game has, so that a visitor's phone need not load them.
export function addShape(name, shape) {
  SHAPES[name] = shape;
}

function spriteOf(shape, number, damage, size) {
  const stage = Math.ceil(Math.min(damage, 1) * DAMAGE_STAGES);
  const sizeStep = Math.ceil(Math.log(size) / Math.log(SIZE_STEP));
  const key = `${shape} ${number} ${stage} ${sizeStep}`;
  if (!sprites.has(key)) {
    if (sprites.size >= MOST_SPRITES) sprites.clear();
    sprites.set(key, paintSprite(SHAPES[shape], number, stage / DAMAGE_STAGES, SIZE_STEP ** sizeStep / 100));
  }
  return sprites.get(key);
}

function paintSprite({ paint, halfWidth, height }, number, damage, scale) {
  // The colours come round again after eight craft, so the later ones are trimmed in navy.
  const trim = number < COLOUR_COUNT ? CREAM : INK;
  return layer(2 * halfWidth * scale, (height + MARGIN) * scale, (ctx, width, depth) => {
    ctx.scale(width / (2 * halfWidth), depth / (height + MARGIN));
    ctx.translate(halfWidth, height);
    ctx.lineJoin = "round";
    paint(ctx, { colour: craftColour(number), trim, damage });
  });
}

// (x, y) is under the basket, and `size` is a balloon's height in pixels. `shape` is "hot-air", "gas",
// "airship", "collapsed" or one that was added. `damage` and `flame` run from 0 to 1, `facing` is 1 for
// right and -1 for left, and `lean` is in radians. With a constant `time`, the flame does not flicker.
export function drawCraft(ctx, craft) {
  const { shape = "hot-air", number, x, y, size, damage = 0, facing = 1, lean = 0 } = craft;
  const { halfWidth, height } = SHAPES[shape];
  placed(ctx, x, y, size / 100, () => {
    if (lean) ctx.rotate(lean);
    ctx.scale(facing, 1);
    ctx.drawImage(spriteOf(shape, number, damage, size), -halfWidth, -height, 2 * halfWidth, height + MARGIN);
  });
  drawBurner(ctx, craft);
}

// Only the flame of what `drawCraft` draws.
export function drawBurner(ctx, { number, x, y, size, flame = 0, lean = 0, time = 0 }) {
  if (flame <= 0) return;
  placed(ctx, x, y, size / 100, () => {
    ctx.rotate(lean);
    fillOval(ctx, "#ffd45a55", 0, -46, 18 * flame, 18 * flame);
    drawFlame(ctx, 0.5, -15, 30 * flame, time + number);
  });
}

// The rectangle that `drawCraft` covers.
export function craftBox({ shape = "hot-air", x, y, size }) {
  const { halfWidth, height } = SHAPES[shape];
  const scale = size / 100;
  return { x: x - halfWidth * scale, y: y - height * scale, width: 2 * halfWidth * scale, height: height * scale };
}

// A flame that stands on (x, y). It wavers in shape and never in brightness, so it does not flash.
export function drawFlame(ctx, x, y, height, time) {
  const tall = height * (1 + 0.08 * Math.sin(time * 13));
  const sway = height * 0.09 * Math.sin(time * 9);
  for (const [colour, share] of [[FIRE.outer, 1], [FIRE.middle, 0.74], [FIRE.core, 0.44]]) {
    const wide = height * 0.4 * share;
    const top = y - tall * share;
    ctx.beginPath();
    ctx.moveTo(x, y);
    ctx.bezierCurveTo(x - wide, y - wide * 0.3, x - wide * 0.4, (y + top) / 2, x + sway * share, top);
    ctx.bezierCurveTo(x + wide * 0.4, (y + top) / 2, x + wide, y - wide * 0.3, x, y);
    ctx.fillStyle = colour;
    ctx.fill();
  }
}
