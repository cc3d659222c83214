// Turning and scaling a sprite costs several times as much as copying one. So each craft keeps
// copies at its present size, one for each step of lean.
import { layer } from "../canvas.js";
import { craftBox, drawBurner, drawCraft } from "../craft.js";

const LEAN_STEP = 0.025;
const SIZE_STEP_PX = 3;

const stamps = new WeakMap();

const stepped = (value, step) => Math.round(value / step) * step;

function paintStamp(craft) {
  const { width, height } = craftBox({ ...craft, x: 0, y: 0 });
  const tilt = Math.abs(Math.sin(craft.lean));
  const x = Math.ceil(width / 2 + height * tilt);
  const y = Math.ceil(height + (width / 2) * tilt);
  const depth = y + (width / 2) * tilt + craft.size * 0.04;
  const canvas = layer(2 * x, depth, (ctx) => drawCraft(ctx, { ...craft, x, y }));
  return { canvas, x, y };
}

// Where and how large its stamp is drawn, for anything that must stay fixed to the craft.
export function asStamped(look) {
  const [x, y] = [Math.round(look.x), Math.round(look.y)];
  return { ...look, x, y, size: stepped(look.size, SIZE_STEP_PX), lean: stepped(look.lean, LEAN_STEP) };
}

// Draws what `drawCraft` would, for the one craft that `owner` stands for.
export function stampCraft(ctx, owner, look) {
  const { shape, number, damage, facing, size, lean, x, y } = asStamped(look);
  const craft = { shape, number, damage, facing, size, lean };
  const key = [shape, number, damage, facing, craft.size].join();
  if (stamps.get(owner)?.key !== key) stamps.set(owner, { key, byLean: new Map() });
  const { byLean } = stamps.get(owner);
  if (!byLean.has(craft.lean)) byLean.set(craft.lean, paintStamp(craft));
  const stamp = byLean.get(craft.lean);
  ctx.drawImage(stamp.canvas, x - stamp.x, y - stamp.y);
  drawBurner(ctx, { ...look, lean: craft.lean });
}
