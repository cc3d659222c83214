// How each kind of craft behaves in the picture, and the sprites of those that have no envelope.
import { addShape, drawCraft } from "../craft.js";
import { SMOKE, mix, tones } from "../palette.js";
import { paintDrawing } from "./drawings.js";

const HALF_WIDTH = 73;
const SOOT = 0.3;
// A wing is never seen edge on, when a dragon would seem to have none.
const THINNEST_WING = 0.35;

// Each motion moves a part about its pivot, for a `phase` from 0 to 1. pictures.css has the same for a phone.
const wave = (phase, least) => least + ((1 - least) * (1 + Math.cos(phase * 2 * Math.PI))) / 2;
const whirl = (ctx, phase) => ctx.scale(1, wave(phase, 0.2));
const sweep = (ctx, phase) => ctx.scale(wave(phase, 0.2), 1);
const spin = (ctx, phase) => ctx.rotate(phase * Math.PI);
const flare = (ctx, phase) => ctx.scale(wave(phase, 0.72), 1);

function beat(ctx, phase) {
  const height = wave(phase, -0.75);
  ctx.scale(1, height < 0 ? Math.min(height, -THINNEST_WING) : Math.max(height, THINNEST_WING));
}

// `middle` is the height of its body, and `shadow` the radius of its shadow, in balloon heights.
// `pitch` is the most that its nose rises in a climb, in radians. With none, it leans with the wind.
const BALLOON = { hasEnvelope: true, middle: 0.5, shadow: 0.25, burns: true };
const MACHINE = { middle: 0.34, shadow: 0.46, pitch: 0.15, burns: true, hasEngine: true, cycleS: 0.27 };

// `heights` are how far it reaches when flying, landed and wrecked. The parts that move `behind` it and
// `inFront` are groups of craft.svg, each with a `box` of left, top, right and bottom.
const KINDS = {
  "hot-air": BALLOON,
  gas: BALLOON,
  airship: { ...BALLOON, shadow: 0.46, pitch: 0.1, hasEngine: true },
  biplane: {
    ...MACHINE,
    heights: [80, 82, 74],
    inFront: [{ id: "biplane-propeller", move: whirl, pivot: [53, -36], box: [48, -60, 58, -13] }],
  },
  monoplane: {
    ...MACHINE,
    heights: [66, 74, 72],
    inFront: [{ id: "monoplane-propeller", move: whirl, pivot: [55, -28.5], box: [50, -52, 60, -5] }],
  },
  helicopter: {
    ...MACHINE,
    pitch: 0.05,
    heights: [76, 76, 73],
    inFront: [
      { id: "helicopter-rotor", move: sweep, pivot: [10.5, -68], box: [-48, -73, 69, -65] },
      { id: "helicopter-tail-rotor", move: spin, pivot: [-58, -43], box: [-68, -53, -48, -34] },
    ],
  },
  dragon: {
    ...MACHINE,
    burns: false,
    hasEngine: false,
    cycleS: 1.1,
    heights: [95, 83, 52],
    behind: [{ id: "dragon-far-wing", move: beat, pivot: [0, -37], box: [-25, -92, 32, -32] }],
    inFront: [{ id: "dragon-near-wing", move: beat, pivot: [0, -37], box: [-50, -95, 23, -34] }],
  },
  spaceship: {
    ...MACHINE,
    cycleS: 0.4,
    heights: [71, 71, 83],
    behind: [{ id: "spaceship-exhaust", move: flare, pivot: [-39, -34], box: [-71, -46, -38, -23] }],
  },
};

export const kindOf = (shape) => KINDS[shape];

// The shape that `drawCraft` is to draw.
export function spriteFor(shape, { wrecked, inflated }, isAloft) {
  if (KINDS[shape].hasEnvelope) return !isAloft && (wrecked || !inflated) ? "collapsed" : shape;
  if (isAloft) return `${shape}-flying`;
  return `${shape}-${wrecked ? "wreck" : "landed"}`;
}

// Each part is a small sprite of its own, so that nothing is painted afresh as it moves.
export function drawParts(ctx, parts = [], { number, damage, facing, lean, size, x, y }, phase) {
  const scale = size / 100;
  for (const { id, move, pivot, box: [left, , right, bottom] } of parts) {
    ctx.save();
    ctx.translate(x, y);
    ctx.rotate(lean);
    ctx.scale(facing, 1);
    ctx.translate(pivot[0] * scale, pivot[1] * scale);
    move(ctx, phase);
    drawCraft(ctx, { shape: id, number, damage, size, x: ((left + right) / 2 - pivot[0]) * scale, y: (bottom - pivot[1]) * scale });
    ctx.restore();
  }
}

function addDrawing(id, [left, top, right, bottom], aloft) {
  function paint(ctx, { colour, trim, damage }) {
    const craft = mix(colour, SMOKE, SOOT * damage ** 2);
    const [scar1, scar2, scar3] = [0, 1, 2].map((stage) => Math.round(damage * 3) > stage);
    ctx.translate(-(left + right) / 2, -bottom);
    paintDrawing(ctx, id, { ...tones(craft), craft, trim, scar1, scar2, scar3, aloft });
  }
  addShape(id, { paint, halfWidth: (right - left) / 2, height: bottom - top });
}

for (const [name, { heights = [], behind = [], inFront = [] }] of Object.entries(KINDS)) {
  heights.forEach((height, index) => {
    const state = ["flying", "landed", "wreck"][index];
    addDrawing(`${name}-${state}`, [-HALF_WIDTH, -height, HALF_WIDTH, 0], state === "flying");
  });
  for (const { id, box } of [...behind, ...inFront]) addDrawing(id, box, true);
}
