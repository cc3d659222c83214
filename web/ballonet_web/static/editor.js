// The scenario editor's map. The form holds everything: the map shows it, and a drag fills it in.
import { alike, chooseFrom, offerKeywords, offerSides } from "./choices.js";
import { bodyOf, read, write } from "./forms.js";
import { followHouseRules } from "./house_rules.js";
import { Layout } from "./layout.js";
import { post } from "./requests.js";
import { toast } from "./sheet.js";
import { rearrange } from "./taps.js";

const TYPING_MS = 150;
const MOST_FEATURES = 60;

const root = document.getElementById("layout");
const form = root.closest("form");
const list = (name) => form.querySelector(`:scope > [data-field="${name}"]`);
const entries = (name) => [...list(name).querySelectorAll(":scope > [data-item]")];
const fieldOf = (entry, name) => entry.querySelector(`:scope > [data-field] > [data-field="${name}"]`);
const valueOf = (entry, name) => (fieldOf(entry, name) ? read(fieldOf(entry, name)) : null);
// For each goal, the entry that it names, so that it follows a change of name.
const subjects = new WeakMap();
let sketchTimer;
let latestSketch;

function pieceOf(entry, kind) {
  const piece = { id: entry, name: valueOf(entry, "name") ?? "", kind };
  for (const key of kind === "craft" ? ["x", "y"] : ["x", "y", "x2", "y2", "radius"]) {
    const value = valueOf(entry, key);
    // Only the table can read a length such as "1 1/2".
    const drawn = () => JSON.parse(layout.drawing.pieces).find(({ name }) => name === piece.name)?.[key];
    piece[key] = typeof value === "string" ? drawn() : value;
  }
  return piece;
}

function fill(entry, values) {
  for (const [key, value] of Object.entries(values)) write(fieldOf(entry, key), value);
  entry.firstElementChild.dispatchEvent(new Event("input", { bubbles: true }));
}

const layout = new Layout(root, {
  pieces: () => [
    ...entries("ground").map((entry) => pieceOf(entry, valueOf(entry, "kind"))),
    ...entries("craft").map((entry) => pieceOf(entry, "craft")),
  ],
  picked(piece) {
    form.querySelector(".is-picked")?.classList.remove("is-picked");
    piece?.id.classList.add("is-picked");
    list("craft").classList.toggle("has-picked", piece?.kind === "craft");
  },
  add(feature) {
    if (entries("ground").length >= MOST_FEATURES) return toast(`A map holds at most ${MOST_FEATURES} features.`);
    const template = list("ground").querySelector(":scope > template");
    const entry = template.content.firstElementChild.cloneNode(true);
    template.before(entry);
    fill(entry, feature);
    layout.pick(entry);
  },
  change: (piece, changes) => fill(piece.id, changes),
});

function offerSubjects(goal) {
  const field = fieldOf(goal, "at");
  const when = valueOf(goal, "when");
  const candidates = entries(["wreck", "survive"].includes(when) ? "craft" : "ground");
  const nameOf = (entry) => valueOf(entry, "name") ?? "";
  const before = subjects.get(goal);
  let value = read(field) ?? "";
  const follows = before?.value === value && candidates.includes(before.entry);
  const entry = follows ? before.entry : candidates.find((each) => value && alike(nameOf(each), value));
  if (entry) value = nameOf(entry) || value;
  subjects.set(goal, { entry, value });
  chooseFrom(field, candidates.map(nameOf).filter(Boolean), when === "survive" ? "Any craft" : "Choose…", value);
}

function offerChoices() {
  rearrange(() => {
    offerKeywords(list("ground"), root);
    entries("goal").forEach(offerSubjects);
  });
}

// Not while one is being typed, when the row would change at every letter.
function offerSidesInUse() {
  const ofCraft = entries("craft").map((entry) => valueOf(entry, "side") ?? valueOf(entry, "name"));
  const others = [...entries("ground"), ...entries("goal")].map((entry) => valueOf(entry, "side"));
  const sides = [...ofCraft, ...others].filter((side) => side && typeof side === "string");
  const distinct = sides.filter((side, index) => sides.findIndex((other) => alike(side, other)) === index);
  rearrange(() => offerSides(form, distinct));
}

async function sketch() {
  const { ground, craft: written, table, house } = bodyOf(form).scenario;
  const craft = written.map((each) => ({ ...each, kind: house?.types?.[each.type]?.picture ?? each.kind }));
  const asked = (latestSketch = post("/api/scenarios/sketch", { ground, craft, table }));
  const reply = await asked.catch((error) => toast(`The map could not be drawn. ${error.message}`));
  if (!reply || latestSketch !== asked) return;
  rearrange(() => (root.querySelector(".drawing").outerHTML = reply.html));
  layout.draw();
}

form.addEventListener("input", ({ target }) => {
  if (layout.id && !layout.id.isConnected) layout.pick(null);
  offerChoices();
  if (!target.matches("input, textarea")) offerSidesInUse();
  layout.draw();
  if (!target.closest('[data-field="ground"], [data-field="craft"], [data-field="table"], [data-field="types"]')) return;
  // A new craft would be hidden behind the one that is picked.
  if (target === list("craft") && list("craft").matches(".has-picked")) layout.pick(entries("craft").pop());
  clearTimeout(sketchTimer);
  sketchTimer = setTimeout(sketch, TYPING_MS);
});
// The list of scenarios is long, so it opens at this one.
form.addEventListener("submit", () => (form.dataset.go = `/games#${encodeURIComponent(`saved:${read(list("title"))?.trim()}`)}`));
form.addEventListener("focusin", ({ target }) => target.matches("input, textarea, select") && offerSidesInUse());

// The entry that is wrong may be out of sight. This follows forms.js, which marks its field.
document.addEventListener("refused", ({ detail: reply }) => {
  const [, name, number] = reply.error.match(/\b(ground|craft) (\d+)\b/i) ?? [];
  const marked = form.querySelector(".mistaken")?.closest('[data-field="ground"] > *, [data-field="craft"] > *');
  const entry = marked ?? (name && entries(name.toLowerCase())[number - 1]);
  if (!entry?.matches("[data-item]") || entry.offsetHeight) return;
  layout.pick(entry);
  form.querySelector(".error:not(.beside)").scrollIntoView({ block: "center" });
});

followHouseRules(form);
offerChoices();
offerSidesInUse();
layout.draw();
// The map came with no word of the pictures that a club's types have.
if (form.querySelector('[data-field="types"] > [data-item]')) sketch();
