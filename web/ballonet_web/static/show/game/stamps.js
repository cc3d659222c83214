// Turning and scaling a sprite costs several times as much as copying one. So each craft keeps
// copies at its present size, one for each step of lean and frame of its moving parts.
import { layer } from "../canvas.js";
import { craftBox, drawBurner, drawCraft } from "../craft.js";

const LEAN_STEP = 0.025;
const SIZE_STEP_PX = 3;
const MOST_COPIES = 64;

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

// Draws what `drawCraft` would, for the one craft that `owner` stands for.
export function stampCraft(ctx, owner, look) {
  const { shape, number, damage, facing, frame } = look;
  const craft = { shape, number, damage, facing, frame, size: stepped(look.size, SIZE_STEP_PX), lean: stepped(look.lean, LEAN_STEP) };
  const key = [shape, number, damage, facing, craft.size].join();
  if (stamps.get(owner)?.key !== key) stamps.set(owner, { key, copies: new Map() });
  const { copies } = stamps.get(owner);
  const copy = `${craft.lean} ${frame}`;
  if (!copies.has(copy)) {
    if (copies.size >= MOST_COPIES) copies.clear();
    copies.set(copy, paintStamp(craft));
  }
  const stamp = copies.get(copy);
  ctx.drawImage(stamp.canvas, Math.round(look.x) - stamp.x, Math.round(look.y) - stamp.y);
  drawBurner(ctx, { ...look, lean: craft.lean });
}
