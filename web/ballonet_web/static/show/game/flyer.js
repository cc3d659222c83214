// One craft as the picture has it, which is on its way to where the game has it.
import { kindOf, spriteFor } from "./kinds.js";

const TRAVEL_S = 2.2;
// A stand reports about three times a second, and its craft glides between the reports.
const STAND_LAG_S = 0.3;
const CLIMB_LAG_S = 0.7;
// The height of the middle of what lies in a heap, in balloon heights.
const HEAP_MIDDLE = 0.1;

const smooth = (share) => share * share * (3 - 2 * share);

// static/live.js keeps these up to date from the pulse.
function standAltitude(index) {
  return Number(document.documentElement.style.getPropertyValue(`--stand-${index}`));
}

export class Flyer {
  constructor(data) {
    this.data = data;
    // Its damage, which waits until the blow has been seen.
    this.condition = data;
    this.place = [data.x, data.y];
    this.route = [this.place];
    this.travelled = 1;
    this.altitude = this.wantedAltitude(false);
    this.climb = 0;
    this.flame = 0;
    this.facing = 1;
    // How far spacing.js has moved it to the right, in pixels.
    this.aside = 0;
  }

  update(data) {
    const { x, y } = this.data;
    this.data = data;
    if (data.x === x && data.y === y) return;
    // If the page has skipped a turn, the craft still goes by way of that turn's place.
    const known = data.path.map(String).lastIndexOf(String([x, y]));
    const skipped = known < 0 ? [] : data.path.slice(known + 1, -1);
    this.route = [this.place, ...skipped, [data.x, data.y]];
    this.travelled = 0;
  }

  get kind() {
    return kindOf(this.data.shape);
  }

  get isTravelling() {
    return this.travelled < 1;
  }

  wantedAltitude(still) {
    if (this.data.stand !== null && !still) return standAltitude(this.data.stand);
    return this.data.wrecked ? this.condition.altitude : this.data.altitude;
  }

  advance({ step, still }, ceiling) {
    this.travelled = still ? 1 : Math.min(this.travelled + step / TRAVEL_S, 1);
    const along = smooth(this.travelled) * (this.route.length - 1);
    const [from, to] = [this.route[Math.floor(along)], this.route[Math.ceil(along)]];
    this.place = from.map((value, axis) => value + (to[axis] - value) * (along % 1));

    const lag = this.data.stand === null ? CLIMB_LAG_S : STAND_LAG_S;
    const gap = this.wantedAltitude(still) - this.altitude;
    this.altitude += still ? gap : gap * (1 - Math.exp(-step / lag));
    this.climb = still ? 0 : gap / lag / ceiling;
    const isBurning = this.climb > 0.004 && this.data.shape === "hot-air" && !this.condition.wrecked;
    this.flame = Math.max(0, Math.min(this.flame + (isBurning ? 5 : -2) * step, 1));
    if (this.data.heading !== null) this.facing = this.data.heading > 180 ? -1 : 1;
  }

  // Where and how `drawCraft` is to draw it, and where its shadow falls.
  lookIn(camera) {
    const place = camera.inView(...this.place);
    const floor = camera.groundHeight(...place);
    const shadow = camera.at(...place, floor);
    const { x, y, size } = camera.at(...place, Math.max(this.altitude, floor));
    const { wrecked, health } = this.condition;
    const isAloft = shadow.y - y > camera.unit * 0.8;
    const shape = spriteFor(this.data.shape, this.condition, isAloft);
    const isHeap = shape === "collapsed" || (wrecked && !isAloft);
    return {
      shape,
      number: this.data.number,
      damage: wrecked ? 1 : 1 - (health ?? 1),
      facing: this.facing,
      flame: this.flame,
      x,
      y,
      size,
      middle: y - size * (isHeap ? HEAP_MIDDLE : this.kind.middle),
      shadow,
      isAloft,
    };
  }
}
