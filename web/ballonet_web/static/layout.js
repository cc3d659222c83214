// Laying out a map by touch, for the scenario editor and for Arrange. The table draws the map, and
// this lays handles over it. Only a handle takes a drag, and only what has been tapped has handles,
// so a finger that lands anywhere else scrolls the page.
import { rearrange } from "./taps.js";

// As `frame` in templates/parts/map.html leaves round the table, in shares of its width.
const MARGIN = 4 / 96;
const HANDLE_PX = 44;
// A finger that has moved less than this has tapped.
const SLOP_PX = 6;
const NEAR_PX = 16;
const SNAP = 0.5;
const RADII = { wood: 5, hill: 6, target: 3, gun: 1.5, zone: 6 };
const SIGNS = { move: "✥", radius: "↔", far: "⇥", near: "⇤" };
const SVG = "http://www.w3.org/2000/svg";

const snap = (inches) => Math.round(inches / SNAP) * SNAP;
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const isLong = (piece) => piece.x2 != null && piece.y2 != null;
const ends = (piece) => [[piece.x, piece.y], isLong(piece) ? [piece.x2, piece.y2] : [piece.x, piece.y]];

function distanceTo(piece, [px, py]) {
  const [[x, y], [x2, y2]] = ends(piece);
  const [east, north] = [x2 - x, y2 - y];
  const share = clamp(((px - x) * east + (py - y) * north) / (east ** 2 + north ** 2) || 0, 0, 1);
  return Math.hypot(px - x - share * east, py - y - share * north);
}

function freeName(kind, pieces) {
  const taken = new Set(pieces.map((piece) => piece.name.trim().toLowerCase()));
  let number = 1;
  while (taken.has(`${kind} ${number}`)) number++;
  return `${kind[0].toUpperCase()}${kind.slice(1)} ${number}`;
}

export class Layout {
  // `owner` gives `pieces()`, each with an `id`, and hears of `picked`, `add` and `change`.
  constructor(root, owner) {
    Object.assign(this, { root, owner, id: null, placing: null, drag: null, hasHandles: false });
    this.surface = root.querySelector(".surface");
    this.outline = document.createElementNS(SVG, "svg");
    this.outline.append(document.createElementNS(SVG, "path"));
    this.handles = Object.entries(SIGNS).map(([job, sign]) => {
      const handle = Object.assign(document.createElement("span"), { className: "handle", hidden: true });
      Object.assign(handle.dataset, { handle: job, sign });
      return handle;
    });
    this.surface.append(this.outline, ...this.handles);
    root.addEventListener("click", (event) => this.click(event));
    this.surface.addEventListener("pointerdown", (event) => this.press(event));
    this.surface.addEventListener("pointermove", (event) => this.move(event));
    this.surface.addEventListener("pointerup", (event) => this.release(event));
    this.surface.addEventListener("pointercancel", () => this.putHandlesAway());
    // Or the next swipe might begin on a handle that the last one brought under the thumb.
    addEventListener("pointercancel", () => this.drag || this.putHandlesAway());
    addEventListener("resize", () => this.draw());
  }

  get drawing() {
    return this.root.querySelector(".drawing").dataset;
  }

  get piece() {
    return this.owner.pieces().find((piece) => piece.id === this.id);
  }

  // The table's size, and how many pixels there are to an inch.
  get measures() {
    const [width, depth] = JSON.parse(this.drawing.size);
    const box = this.surface.getBoundingClientRect();
    return { width, depth, box, scale: box.width / (width * (1 + 2 * MARGIN)) };
  }

  placeOf({ clientX, clientY }) {
    const { box, scale } = this.measures;
    return [(clientX - box.left - box.width / 2) / scale, (box.top + box.height / 2 - clientY) / scale];
  }

  onTable([x, y]) {
    const { width, depth } = this.measures;
    return [clamp(snap(x), -width / 2, width / 2), clamp(snap(y), -depth / 2, depth / 2)];
  }

  pick(id) {
    Object.assign(this, { id, placing: null, hasHandles: id !== null });
    rearrange(() => this.owner.picked(this.piece));
    this.draw();
  }

  putHandlesAway() {
    Object.assign(this, { drag: null, hasHandles: false });
    this.draw();
  }

  place(kind, where) {
    const [x, y] = this.onTable(where);
    const radius = Math.max(snap((RADII[kind] * this.measures.width) / 96), SNAP);
    this.placing = null;
    this.owner.add({ name: freeName(kind, this.owner.pieces()), kind, x, y, radius });
    this.draw();
  }

  // Those that a finger there may have meant. The smallest comes first, since it lies on top.
  piecesAt(where) {
    const near = NEAR_PX / this.measures.scale;
    const rank = (piece) => Math.max(piece.radius ?? 0, near) + distanceTo(piece, where) / 2;
    const isUnder = (piece) => distanceTo(piece, where) <= Math.max(piece.radius ?? 0, near);
    return this.owner.pieces().filter(isUnder).sort((a, b) => rank(a) - rank(b));
  }

  click(event) {
    const button = event.target.closest("[data-place], [data-piece]");
    if (button?.dataset.piece) {
      const { id } = this.owner.pieces()[button.dataset.piece];
      this.pick(id === this.id && this.hasHandles ? null : id);
    } else if (button && event.detail === 0) {
      // A keyboard cannot point, so it is placed at once, and moved by its fields.
      this.place(button.dataset.place, [0, 0]);
    } else if (button) {
      this.placing = this.placing === button.dataset.place ? null : button.dataset.place;
      this.draw();
    } else if (this.surface.contains(event.target) && !this.hasDragged) {
      this.tap(this.placeOf(event));
    }
  }

  tap(where) {
    if (this.placing) return this.place(this.placing, where);
    const ids = this.piecesAt(where).map((piece) => piece.id);
    // Another tap goes on to whatever lies beneath.
    const next = this.hasHandles ? (ids.indexOf(this.id) + 1) % ids.length : 0;
    this.pick(ids[next] ?? null);
  }

  press(event) {
    this.hasDragged = false;
    // A second finger is a pinch, or a slip.
    if (!event.isPrimary) return this.putHandlesAway();
    if (event.button || this.placing) return;
    let { handle: job } = event.target.dataset;
    let { piece } = this;
    // A mouse does not scroll by dragging, so it needs no handle.
    if (!job && event.pointerType === "mouse") [job, [piece]] = ["move", this.piecesAt(this.placeOf(event))];
    if (!job || !piece) return;
    this.drag = { job, piece, from: this.placeOf(event), changes: null, began: this.owner.begin?.() };
    this.surface.setPointerCapture(event.pointerId);
  }

  move(event) {
    const { drag } = this;
    if (!drag || !event.isPrimary) return;
    const [x, y] = this.placeOf(event);
    const by = [x - drag.from[0], y - drag.from[1]];
    if (!drag.changes && Math.hypot(...by) * this.measures.scale < SLOP_PX) return;
    drag.changes = this.dragged(drag.job, drag.piece, by);
    this.draw();
  }

  release() {
    const { drag } = this;
    this.drag = null;
    if (!drag?.changes) return;
    this.hasDragged = true;
    if (drag.piece.id !== this.id) this.pick(drag.piece.id);
    const isNews = Object.entries(drag.changes).some(([key, value]) => value !== (drag.piece[key] ?? null));
    if (isNews) this.owner.change(drag.piece, drag.changes, drag.began);
    this.draw();
  }

  // The fields that a drag of this handle, so far east and north, would change.
  dragged(job, piece, [east, north]) {
    const [start, end] = ends(piece);
    const moved = ([x, y]) => this.onTable([x + east, y + north]);
    if (job === "radius") {
      const [outEast, outNorth] = this.directions(piece).out;
      return { radius: Math.max(snap(piece.radius + east * outEast + north * outNorth), SNAP) };
    }
    if (job === "move" && isLong(piece)) {
      const middle = [(start[0] + end[0]) / 2, (start[1] + end[1]) / 2];
      const [byEast, byNorth] = moved(middle).map((value, axis) => snap(value - middle[axis]));
      return { x: start[0] + byEast, y: start[1] + byNorth, x2: end[0] + byEast, y2: end[1] + byNorth };
    }
    const [x, y] = moved(job === "far" ? end : start);
    if (job !== "far") return { x, y };
    // Brought back to its start, it is round again.
    const isRound = Math.hypot(x - start[0], y - start[1]) * this.measures.scale < 2 * SLOP_PX;
    return isRound ? { x2: null, y2: null } : { x2: x, y2: y };
  }

  // Along it and out from it. Where there is a choice they point inward, to keep handles on the map.
  directions(piece) {
    const [[x, y], [x2, y2]] = ends(piece);
    const length = Math.hypot(x2 - x, y2 - y);
    const along = length ? [(x2 - x) / length, (y2 - y) / length] : [x > 0 ? -1 : 1, 0];
    const side = along[1] * (x + x2) - along[0] * (y + y2) >= 0 ? 1 : -1;
    return { length, along, out: [-along[1] * side, along[0] * side] };
  }

  // Each is kept a finger's width from the middle one, however small the piece.
  handlePlaces(piece, directions) {
    const [[x, y], [x2, y2]] = ends(piece);
    const finger = HANDLE_PX / this.measures.scale;
    const away = ([east, north], inches) => [(x + x2) / 2 + east * inches, (y + y2) / 2 + north * inches];
    const { length, along, out } = directions;
    const places = { move: away(along, 0) };
    if (piece.kind === "craft") return places;
    places.radius = away(out, Math.max(piece.radius, finger));
    places.far = away(along, Math.max(length ? length / 2 : piece.radius, finger));
    if (length) places.near = away(along, -Math.max(length / 2, finger));
    return places;
  }

  draw() {
    const { drag, placing } = this;
    const piece = drag?.changes ? { ...drag.piece, ...drag.changes } : this.piece;
    const { box, scale } = this.measures;
    const pixels = ([x, y]) => [box.width / 2 + x * scale, box.height / 2 - y * scale];
    const isDrawn = piece && ends(piece).flat().every(Number.isFinite);
    const line = this.outline.firstChild;
    line.setAttribute("d", isDrawn ? `M${ends(piece).map(pixels).join("L")}` : "");
    line.setAttribute("stroke-width", 2 * Math.max((piece?.radius || 0) * scale, 10) + 4);
    const isHeld = isDrawn && !placing && (this.hasHandles || drag?.changes);
    const places = isHeld ? this.handlePlaces(piece, this.directions(piece)) : {};
    for (const handle of this.handles) {
      const place = places[handle.dataset.handle];
      handle.hidden = !place;
      if (!place) continue;
      const [left, top] = pixels(place);
      handle.style.left = `${clamp(left, 10, box.width - 10)}px`;
      handle.style.top = `${clamp(top, 10, box.height - 10)}px`;
    }
    for (const button of this.root.querySelectorAll("[data-place]")) {
      button.setAttribute("aria-pressed", button.dataset.place === placing);
    }
    if (!drag) this.drawNames();
    this.say(piece);
  }

  say(piece) {
    let hint = "Tap a kind and then the map, or tap a piece to change it.";
    if (this.placing) hint = `Tap the map where the ${this.placing} goes.`;
    else if (piece && !this.hasHandles) hint = `Tap ${piece.name} again to drag it.`;
    else if (piece?.kind === "craft") hint = `Drag ✥ to move ${piece.name}.`;
    else if (piece) hint = `Drag ✥ to move ${piece.name}, ↔ for its size, and ⇥ to make it long.`;
    const box = this.root.querySelector(".hint");
    if (box.textContent !== hint) box.textContent = hint;
  }

  // A button for each piece, for a keyboard and for whatever is hard to hit.
  drawNames() {
    const row = this.root.querySelector(".names");
    const pieces = this.owner.pieces();
    const names = pieces.map((piece) => piece.name || `Unnamed ${piece.kind}`);
    if (JSON.stringify(names) !== JSON.stringify([...row.children].map((button) => button.textContent))) {
      const buttons = names.map((textContent, index) => {
        const button = Object.assign(document.createElement("button"), { type: "button", textContent });
        button.dataset.piece = index;
        return button;
      });
      rearrange(() => row.replaceChildren(...buttons));
    }
    pieces.forEach((piece, index) => row.children[index].setAttribute("aria-pressed", piece.id === this.id));
  }
}
