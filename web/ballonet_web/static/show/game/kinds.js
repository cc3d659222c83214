// How each kind of craft behaves in the picture, and the sprites of those that have no envelope.
import { addShape } from "../craft.js";
import { SMOKE, mix, tones } from "../palette.js";
import { paintDrawing } from "./drawings.js";

const HALF_WIDTH = 73;
const SOOT = 0.3;
// How high a wing is in each frame. It is never seen edge on, when a dragon would seem to have none.
const WINGBEAT = [1, 0.96, 0.82, 0.55, -0.4, -0.62, -0.7, -0.62, -0.42, 0.45, 0.74, 0.92];

// Each motion moves a part about its pivot, for a `phase` from 0 to 1. pictures.css has the same for a phone.
const wave = (phase, least) => least + ((1 - least) * (1 + Math.cos(phase * 2 * Math.PI))) / 2;
const whirl = (ctx, phase) => ctx.scale(1, wave(phase, 0.25));
const sweep = (ctx, phase) => ctx.scale(wave(phase, 0.25), 1);
const spin = (ctx, phase) => ctx.rotate(phase * Math.PI);
const beat = (ctx, phase) => ctx.scale(1, WINGBEAT[Math.round(phase * WINGBEAT.length)]);
const flare = (ctx, phase) => ctx.scale(wave(phase, 0.72), 1);

// `middle` is the height of its body, and `shadow` the radius of that, in balloon heights.
// `pitch` is the most that its nose rises in a climb, in radians. With none, it leans with the wind.
const BALLOON = { hasEnvelope: true, middle: 0.5, shadow: 0.25, burns: true };
const MACHINE = { middle: 0.34, shadow: 0.46, pitch: 0.2, burns: true, hasEngine: true, frames: 4, cycleS: 0.27 };

// `layers` are groups of craft.svg, from back to front, each with any motion and its pivot.
// `heights` are how far it reaches when flying, landed and wrecked.
const KINDS = {
  "hot-air": BALLOON,
  gas: BALLOON,
  airship: { ...BALLOON, shadow: 0.46, pitch: 0.1, hasEngine: true },
  biplane: { ...MACHINE, heights: [80, 82, 74], layers: [["flying"], ["propeller", whirl, 53, -36]] },
  monoplane: { ...MACHINE, heights: [66, 74, 72], layers: [["flying"], ["propeller", whirl, 55, -28.5]] },
  helicopter: {
    ...MACHINE,
    pitch: 0.05,
    heights: [76, 76, 73],
    layers: [["flying"], ["rotor", sweep, 10.5, -68], ["tail-rotor", spin, -58, -43]],
  },
  dragon: {
    ...MACHINE,
    burns: false,
    hasEngine: false,
    frames: WINGBEAT.length,
    cycleS: 1.1,
    heights: [98, 83, 52],
    layers: [["far-wing", beat, 0, -37], ["flying"], ["near-wing", beat, 0, -37]],
  },
  spaceship: { ...MACHINE, cycleS: 0.4, heights: [71, 71, 83], layers: [["exhaust", flare, -39, -34], ["flying"]] },
};

export const kindOf = (shape) => KINDS[shape];

// The shape that `drawCraft` is to draw.
export function spriteFor(shape, { wrecked, inflated }, isAloft) {
  if (isAloft) return shape;
  if (KINDS[shape].hasEnvelope) return wrecked || !inflated ? "collapsed" : shape;
  return `${shape}-${wrecked ? "wreck" : "landed"}`;
}

// Which picture of its propeller or wingbeat is due. Craft are out of step with each other.
export function frameOf({ frames = 1, cycleS = 1 }, number, time) {
  return time && Math.floor((time / cycleS + number * 0.37) * frames) % frames;
}

function paintLayers(ctx, name, layers, { colour, trim, damage }, { phase = 0, aloft = 0 }) {
  const sooty = mix(colour, SMOKE, SOOT * damage ** 2);
  const { dark, light } = tones(sooty);
  const [scar1, scar2, scar3] = [0, 1, 2].map((stage) => Number(damage * 3 > stage + 0.5));
  for (const [part, move, x, y] of layers) {
    ctx.save();
    if (move) {
      ctx.translate(x, y);
      move(ctx, phase);
      ctx.translate(-x, -y);
    }
    paintDrawing(ctx, `${name}-${part}`, sooty, { dark, light, trim, scar1, scar2, scar3, aloft });
    ctx.restore();
  }
}

for (const [name, { layers, heights, frames }] of Object.entries(KINDS)) {
  if (!layers) continue;
  const add = (shape, height, paint) => addShape(shape, { paint, halfWidth: HALF_WIDTH, height });
  add(name, heights[0], (ctx, look) => paintLayers(ctx, name, layers, look, { phase: look.frame / frames, aloft: 1 }));
  add(`${name}-landed`, heights[1], (ctx, look) => paintLayers(ctx, name, [["landed"]], look, {}));
  add(`${name}-wreck`, heights[2], (ctx, look) => paintLayers(ctx, name, [["wreck"]], look, {}));
}
