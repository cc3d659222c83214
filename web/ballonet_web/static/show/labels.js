// Name plates, and places for them in which none prints over another.
import { fillBox, layer } from "./canvas.js";
import { BRASS, CREAM, INK, SERIF } from "./palette.js";

const GAP = 3;
// How far a label may stray, in its own heights.
const NEAR = 2;
const FAR = 12;
const MOST_PLATES = 120;
const LONGEST_EM = 9;
const LONGEST_NOTE_EM = 12;
const LONGEST_LABEL_EM = 5;
// A counter may count up to harm or down to it, so its colour says neither.
const BAR_COLOUR = "#8fd0ff";

const plates = new Map();
const ruler = document.createElement("canvas").getContext("2d");

export function overlaps(a, b) {
  const across = a.x < b.x + b.width + GAP && b.x < a.x + a.width + GAP;
  return across && a.y < b.y + b.height + GAP && b.y < a.y + a.height + GAP;
}

// Steps across and down, with their lengths, shortest first. They are finer close by.
function stepsOutwards() {
  const lengths = [0.25, 0.5, 0.75, 1, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 10, FAR];
  const along = [0, ...lengths.flatMap((length) => [-length, length])];
  const steps = along.flatMap((down) => along.map((across) => [across, down, Math.hypot(across, down)]));
  return steps.sort((a, b) => a[2] - b[2]);
}

const STEPS = stepsOutwards();

// Everything here is a box: {x, y, width, height}, from its top left. Gives each wanted box the
// nearest place within `bounds` that is clear of the others and, if it can be, of the `obstacles`.
// The `lesserObstacles` are avoided only if that takes a short step.
// Earlier boxes have first choice. A box for which there is no room at all gets null.
export function placeLabels(wanted, bounds, obstacles = [], lesserObstacles = []) {
  const taken = [];
  return wanted.map((box) => {
    const place =
      firstClear(box, bounds, [...taken, ...obstacles, ...lesserObstacles], NEAR) ??
      firstClear(box, bounds, [...taken, ...obstacles], FAR) ??
      firstClear(box, bounds, taken, FAR);
    if (place) taken.push(place);
    return place;
  });
}

function firstClear({ x, y, width, height }, bounds, others, reach) {
  const place = { x, y, width, height };
  const isInTheWay = (other) => overlaps(place, other);
  for (const [across, down, length] of STEPS) {
    if (length > reach) break;
    place.x = Math.max(bounds.x, Math.min(x + across * height, bounds.x + bounds.width - width));
    place.y = Math.max(bounds.y, Math.min(y + down * height, bounds.y + bounds.height - height));
    if (!others.some(isInTheWay)) return place;
  }
  return null;
}

function widthOf(text, font) {
  ruler.font = font;
  return ruler.measureText(text).width;
}

function shortened(text, font, width) {
  if (widthOf(text, font) <= width) return text;
  const letters = [...text];
  while (letters.length > 1 && widthOf(`${letters.join("")}…`, font) > width) letters.pop();
  return `${letters.join("")}…`;
}

// A navy plate, as a canvas to draw with drawImage. `size` is the name's height in pixels. `note` is
// a smaller second line, and `health`, from 0 to 1, is a bar. `bars` are labelled ones, each a
// name, a number and how full it is. Any of these may be left out.
export function namePlate({ name, colour, size, note = "", health = null, bars = [] }) {
  const key = JSON.stringify([name, colour, Math.round(size), note, health, bars]);
  if (!plates.has(key)) {
    if (plates.size >= MOST_PLATES) plates.clear();
    plates.set(key, paintPlate(name, colour, Math.round(size), note, health, bars));
  }
  return plates.get(key);
}

function paintPlate(name, colour, size, note, health, bars) {
  const nameFont = `bold ${size}px ${SERIF}`;
  const noteFont = `${Math.round(size * 0.72)}px ${SERIF}`;
  const title = shortened(name, nameFont, size * LONGEST_EM);
  const subtitle = shortened(note, noteFont, size * LONGEST_NOTE_EM);
  const barFont = `${Math.round(size * 0.66)}px ${SERIF}`;
  const labels = bars.map(([label]) => shortened(label, barFont, size * LONGEST_LABEL_EM));
  const barWidths = bars.map(([, value], index) => widthOf(`${labels[index]}  ${value}`, barFont) + size * 0.5);
  const textWidth = Math.max(widthOf(title, nameFont), widthOf(subtitle, noteFont), size * 2, ...barWidths);
  const textHeight = size * (note ? 2.15 : 1.35);
  const left = size * 0.75;
  const barHeight = size * 0.9;
  const foot = (health === null ? 0 : size * 0.5) + (bars.length ? bars.length * barHeight + size * 0.1 : 0);
  return layer(left + textWidth + size * 0.4, textHeight + foot, (ctx, width, height) => {
    fillBox(ctx, BRASS, 0, 0, width, height);
    fillBox(ctx, INK, 2, 2, width - 4, height - 4);
    fillBox(ctx, colour, 2, 2, size * 0.42, height - 4);
    ctx.fillStyle = CREAM;
    ctx.font = nameFont;
    ctx.fillText(title, left, size * 1.02);
    ctx.fillStyle = BRASS;
    ctx.font = noteFont;
    ctx.fillText(subtitle, left, size * 1.83);
    ctx.font = barFont;
    bars.forEach(([, value, share], index) => {
      const top = textHeight + index * barHeight - size * 0.06;
      fillBox(ctx, "#4a566b", left, top + size * 0.62, textWidth, size * 0.22);
      fillBox(ctx, BAR_COLOUR, left, top + size * 0.62, textWidth * share, size * 0.22);
      ctx.fillStyle = CREAM;
      ctx.fillText(labels[index], left, top + size * 0.52);
      ctx.fillText(value, left + textWidth - widthOf(value, barFont), top + size * 0.52);
    });
    if (health === null) return;
    fillBox(ctx, "#4a566b", left, textHeight - size * 0.06, textWidth, size * 0.32);
    fillBox(ctx, healthColour(health), left, textHeight - size * 0.06, textWidth * health, size * 0.32);
  });
}

export function healthColour(health) {
  if (health > 0.6) return "#7fd069";
  return health > 0.3 ? "#f8c035" : "#f2593a";
}
