// Fields that follow the house rules: a height is typed in their unit, and a name is one of theirs.
// The rules are those in the form itself if it has them, and otherwise those of the game.
import { alike, chooseFrom } from "./choices.js";
import { read, showHeightIn } from "./forms.js";
import { rearrange } from "./taps.js";

const keyOf = (row) => row.querySelector(":scope > * > [data-key]");
const keysOf = (map) => [...map.querySelectorAll(":scope > [data-item]")].map(keyOf);
const definersOf = (form, rule) => [...form.querySelectorAll(`[data-defines][data-field="${rule}"]`)];
const given = (form) => JSON.parse(form.querySelector("[data-house]").dataset.house);

function namesOf(form, rule) {
  const maps = definersOf(form, rule);
  if (!maps.length) return given(form).names[rule] ?? [];
  return maps.flatMap(keysOf).map((key) => key.value.trim()).filter(Boolean);
}

function offerNames(form) {
  for (const field of form.querySelectorAll("[data-named-in]")) {
    const names = namesOf(form, field.dataset.namedIn);
    const isKey = Boolean(field.querySelector("[data-key]"));
    chooseFrom(field, names, isKey ? "Choose…" : "None");
    if (!isKey) field.hidden = !names.length && !read(field);
  }
}

// Whatever had the row's old name takes its new one, unless another row still has the old.
function followRename(form, key) {
  const rule = key.closest("[data-field]").dataset.field;
  const old = key.dataset.was ?? key.defaultValue;
  if (!key.value.trim() || !key.validity.valid) return;
  key.dataset.was = key.value;
  if (!old || namesOf(form, rule).some((name) => alike(name, old))) return;
  for (const field of form.querySelectorAll(`[data-named-in="${rule}"]`)) {
    const select = field.querySelector("select");
    if (!alike(select.value, old)) continue;
    chooseFrom(field, [], "", key.value.trim());
    select.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

// Undefined while it is half typed.
function unitOf(form) {
  const field = form.querySelector('[data-field="house"] > [data-field="unit"]');
  if (!field) return given(form).unit;
  const unit = read(field);
  if (!unit) return null;
  if (!unit.name || !(unit.inches > 0)) return undefined;
  return { inches: unit.inches, name: unit.plural ?? `${unit.name}s` };
}

function update(form) {
  offerNames(form);
  const unit = unitOf(form);
  if (unit !== undefined) form.querySelectorAll("[data-height]").forEach((field) => showHeightIn(field, unit));
}

export function followHouseRules(form) {
  if (!form.querySelector("[data-house]")) return;
  update(form);
  // A name is followed once it is whole, and until then those who use it keep the old one.
  form.addEventListener("input", ({ target }) => target.matches("input[data-key]") || rearrange(() => update(form)));
  form.addEventListener("change", ({ target }) => {
    if (!target.matches("input[data-key]")) return;
    followRename(form, target);
    rearrange(() => update(form));
  });
}
