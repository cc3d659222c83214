// Each craft's name plate. A plate keeps its place beside its craft until something is in its way.
import { strokeLine } from "../canvas.js";
import { craftBox } from "../craft.js";
import { namePlate, placeLabels } from "../labels.js";
import { craftColour } from "../palette.js";

// This often, all are placed afresh. They jump only if that brings them much nearer to their craft.
const TIDY_EVERY_S = 1;
const WORTH_A_JUMP = 0.8;
// Pixels between a craft and its plate: more than `placeLabels` asks for.
const CLEARANCE = 6;
const MOST_WITH_LARGE_TYPE = 6;

function plateOf(flyer, size) {
  const { name, number } = flyer.data;
  const { note, health, bars, wrecked } = flyer.condition;
  const colour = craftColour(number);
  if (wrecked) return namePlate({ name, note, size, colour });
  return namePlate({ name, note, size, colour, bars, health: bars.length ? null : health });
}

// Just above its craft.
function homeOf({ look, plate }) {
  const { width, height } = plate;
  return { x: look.x - width / 2, y: craftBox(look).y - height - CLEARANCE, width, height };
}

function totalStray(boxes, homes) {
  const strays = boxes.map((box, index) => (box ? Math.hypot(box.x - homes[index].x, box.y - homes[index].y) : Infinity));
  return strays.reduce((sum, stray) => sum + stray, 0);
}

export class Names {
  constructor() {
    // How far each flyer's plate is from its home, across and down.
    this.strays = new WeakMap();
    this.entries = [];
    this.boxes = [];
    this.tidiedAt = 0;
  }

  arrange(camera, looks, obstacles, time) {
    const size = camera.unit * (looks.size > MOST_WITH_LARGE_TYPE ? 2.5 : 3.1);
    this.entries = [...looks].map(([flyer, look]) => ({ flyer, look, plate: plateOf(flyer, size) }));
    // The highest choose first, so that no plate comes between another and its craft.
    this.entries.sort((a, b) => a.look.y - b.look.y);
    const bounds = { x: 4, y: camera.top, width: camera.width - 8, height: camera.foot - camera.top };
    const craft = this.entries.map(({ look }) => craftBox(look));
    const homes = this.entries.map(homeOf);
    const asBefore = homes.map((home, index) => {
      const [across, down] = this.strays.get(this.entries[index].flyer) ?? [0, 0];
      return { ...home, x: home.x + across, y: home.y + down };
    });
    const isTimeToTidy = time > this.tidiedAt + TIDY_EVERY_S;
    // Looking for a way round the ground's names is too dear for every frame.
    this.boxes = placeLabels(asBefore, bounds, craft, isTimeToTidy ? obstacles : []);
    if (isTimeToTidy) {
      this.tidiedAt = time;
      const tidied = placeLabels(homes, bounds, craft, obstacles);
      if (totalStray(tidied, homes) < totalStray(this.boxes, homes) * WORTH_A_JUMP) this.boxes = tidied;
    }
    this.boxes.forEach((box, index) => {
      if (box) this.strays.set(this.entries[index].flyer, [box.x - homes[index].x, box.y - homes[index].y]);
    });
  }

  // These go behind the craft, so that each seems to end at its own envelope.
  drawLeaders(ctx, camera) {
    this.entries.forEach(({ look }, index) => {
      const box = this.boxes[index];
      if (!box) return;
      const middle = [look.x, look.y - craftBox(look).height * 0.6];
      const leader = [middle, [box.x + box.width / 2, box.y + box.height / 2]];
      strokeLine(ctx, craftColour(look.number), camera.unit * 0.45, leader);
    });
  }

  drawPlates(ctx) {
    this.entries.forEach(({ plate }, index) => {
      const box = this.boxes[index];
      if (box) ctx.drawImage(plate, Math.round(box.x), Math.round(box.y));
    });
  }
}
