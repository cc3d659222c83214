// The picture of one game. It is given the data of pages/show.py, and draws each frame.
import * as sound from "../sound.js";
import { spreadOut } from "../spacing.js";
import { paintBackdrop } from "./backdrop.js";
import { Camera } from "./camera.js";
import { Cues } from "./cues.js";
import { spotOf } from "./features.js";
import { drawFire, drawSmoke } from "./fire.js";
import { drawFleet, drawTrail } from "./fleet.js";
import { Flyer } from "./flyer.js";
import { Names } from "./names.js";
import { Weather, acrossOf, stormOf } from "./weather.js";

// On a table full of ruins, only this many smoke.
const MOST_FIRES = 12;
// The ceiling is raised by this share at a time, so that a long climb seldom changes the scale.
const CEILING_STEP = 0.5;
const LONG_CRAFT_ROOM = { apart: 1, levelWithin: 0.28 };

function scaled({ x, y, width, height }, share) {
  return { x: x * share, y: y * share, width: width * share, height: height * share };
}

export class Stage {
  constructor(data, moments) {
    this.moments = moments;
    this.cues = new Cues(this, moments);
    this.names = new Names();
    this.weather = new Weather();
    this.flyers = new Map();
    this.looks = new Map();
    // As they are drawn, which is before any blow that has yet to be seen.
    this.features = [];
    // What happened before the page came to this game is not news.
    this.seen = data.commands[data.commands.length - 1].id;
    // The earliest command that may have caused the latest journey.
    this.movedAt = 0;
    this.update(data);
  }

  // A replay that is begun again has the same name, and goes back to its first revision.
  isOf(data) {
    return data.setting.game === this.data.setting.game && data.commands.some(({ id }) => id >= this.seen);
  }

  update(data) {
    this.data = data;
    const before = this.flyers;
    this.flyers = new Map(data.craft.map((craft) => [craft.name, before.get(craft.name) ?? new Flyer(craft)]));
    for (const craft of data.craft) this.flyers.get(craft.name).update(craft);
    const setsOff = [...this.flyers.values()].some(({ travelled }) => travelled === 0);
    if (setsOff) this.movedAt = this.seen + 1;
    for (const command of data.commands) {
      if (command.undone) {
        this.cues.withdraw(command.id);
        this.moments.withdraw(command.id);
      } else if (command.id > this.seen) {
        this.cues.add(command);
      }
      this.seen = Math.max(this.seen, command.id);
    }
    this.isStale = true;
  }

  isTravelling() {
    return [...this.flyers.values()].some((flyer) => flyer.isTravelling);
  }

  // The middle of a craft or of a feature's picture. Undefined if it has gone.
  spot(name) {
    const look = this.looks.get(this.flyers.get(name));
    if (look) return { x: look.x, y: look.middle, size: look.size };
    const feature = this.features.find((each) => each.name === name);
    return feature && spotOf(this.camera, feature);
  }

  // Damage shows once the blow that did it has landed.
  revealDamage() {
    for (const [name, flyer] of this.flyers) {
      if (!this.cues.isInStoreFor(name)) flyer.condition = flyer.data;
    }
    const features = this.data.features.map((feature) => {
      const shown = this.cues.isInStoreFor(feature.name) && this.features.find(({ name }) => name === feature.name);
      return shown || feature;
    });
    this.isStale ||= features.some((feature, index) => feature !== this.features[index]);
    this.features = features;
  }

  // The backdrop is dear, and is painted again only if something in it has changed.
  prepare({ width, height, sharpness }) {
    const { setting, craft } = this.data;
    const highest = Math.max(...craft.map(({ altitude }) => altitude), setting.ceiling);
    const ceiling = setting.ceiling * Math.ceil(highest / setting.ceiling / CEILING_STEP) * CEILING_STEP;
    const table = { width: setting.width, depth: setting.depth, ceiling };
    const storm = stormOf(setting.wind);
    const key = JSON.stringify([width, height, table, craft.length, this.features, storm]);
    if (key !== this.painted) {
      this.painted = key;
      this.camera = new Camera(width, height, table, craft.length, this.features);
      // The backdrop is at full sharpness, whatever the moving things are drawn at.
      const fullCamera = new Camera(Math.round(width / sharpness), Math.round(height / sharpness), table, craft.length, this.features);
      this.backdrop = { camera: fullCamera, ...paintBackdrop(fullCamera, this.features, storm) };
      this.obstacles = this.backdrop.obstacles.map((box) => scaled(box, sharpness));
      this.weather.prepare(this.camera, storm);
    }
    this.weather.wind = setting.wind;
    this.isStale = false;
  }

  advance(frame) {
    this.revealDamage();
    if (this.isStale || frame.width !== this.camera.width || frame.height !== this.camera.height) {
      this.prepare(frame);
    }
    for (const flyer of this.flyers.values()) flyer.advance(frame, this.camera.table.ceiling);
    this.looks = new Map([...this.flyers.values()].map((flyer) => [flyer, flyer.lookIn(this.camera)]));
    this.partLongCraft(frame);
    this.names.arrange(this.camera, this.looks, this.obstacles, frame.time);
    this.weather.advance(frame);
    this.cues.advance(frame.step);
    this.moments.advance(frame.step);
  }

  // Balloons lean apart instead, in fleet.js.
  partLongCraft({ step, still }) {
    const long = [...this.looks].filter(([flyer]) => flyer.kind.pitch);
    const placed = long.map(([flyer, look]) => ({ flyer, craft: look, givesWay: look.isAloft }));
    spreadOut(placed, LONG_CRAFT_ROOM, still ? Infinity : step);
  }

  // It is drawn again only when the backdrop has changed, or a journey has ended.
  drawBack(canvas) {
    const isTravelling = this.isTravelling();
    const trailsAreOld = this.back?.data !== this.data && !isTravelling;
    if (this.back?.backdrop === this.backdrop && !trailsAreOld) return;
    this.back = { backdrop: this.backdrop, data: isTravelling ? null : this.data };
    const { camera } = this.backdrop;
    Object.assign(canvas, { width: camera.width, height: camera.height });
    const ctx = canvas.getContext("2d", { alpha: false });
    ctx.drawImage(this.backdrop.canvas, 0, 0);
    for (const flyer of this.flyers.values()) drawTrail(ctx, camera, flyer);
  }

  draw(ctx, frame) {
    const time = frame.still ? 0 : frame.time;
    const across = acrossOf(this.data.setting.wind);
    ctx.clearRect(0, 0, frame.width, frame.height);
    this.weather.drawClouds(ctx);
    this.drawDamagedGround(ctx, across, time);
    this.names.drawLeaders(ctx, this.camera);
    drawFleet(ctx, this.camera, this.looks, across, time);
    this.weather.drawWind(ctx);
    this.cues.draw(ctx, frame.still);
    this.names.drawPlates(ctx);
  }

  drawDamagedGround(ctx, across, time) {
    this.features.filter(({ hits }) => hits).slice(0, MOST_FIRES).forEach((feature, index) => {
      const { x, y, size } = spotOf(this.camera, feature);
      drawSmoke(ctx, x, y, this.camera.unit * (feature.destroyed ? 20 : 12), across, time + index);
      if (feature.destroyed) drawFire(ctx, x, y + size * 0.42, size * 0.7, time + index);
    });
  }

  playDrones() {
    const flyers = [...this.flyers.values()];
    const powered = flyers.filter((flyer) => flyer.kind.hasEngine && !flyer.data.wrecked && flyer.altitude > 0.1);
    sound.burner(Math.max(0, ...flyers.map(({ flame }) => flame)) * 0.6);
    sound.wind(this.data.setting.wind.strength);
    sound.engine(Math.max(0, ...powered.map((flyer) => (flyer.isTravelling ? 1 : 0.3))));
  }

  end() {
    this.moments.clear();
    for (const drone of [sound.burner, sound.wind, sound.engine]) drone(0);
  }
}
