// Reads back the forms that templates/parts/form.html draws.
import { revision } from "./live.js";
import { rearrange } from "./taps.js";

const CM_AN_INCH = 2.54;
// Anything else, such as "8,000" or "1 1/2", is for the table to read or to ask about.
const PLAIN_NUMBER = /^[+-]?(\d+([.,]\d{0,2})?|[.,]\d+)$/;

const childFields = (parent) =>
  [...parent.querySelectorAll("[data-field]")].filter(
    (field) => field.parentElement.closest("[data-field], [data-item], form") === parent,
  );
const items = (list) => [...list.children].filter((child) => child.matches("[data-item]"));

// The ceiling of 12 in is shown as 30.5 cm, so whoever types 30.5 means 12 in, and not a little more.
function toInches(cm) {
  const nearestHalf = Math.round((cm / CM_AN_INCH) * 2) / 2;
  const isShownSo = Number((nearestHalf * CM_AN_INCH).toFixed(1)) === cm;
  return isShownSo ? nearestHalf : Number((cm / CM_AN_INCH).toFixed(9));
}

// The table knows nothing of a club's unit. It still reads "6 in", and names what it cannot read.
function readInUnits(field, text) {
  const [, figure, word] = text.match(/^([\d.,]*)\s*(.*)$/su);
  const isOurs = word === "" || (word.length > 2 && field.dataset.unit.toLowerCase().startsWith(word.toLowerCase()));
  if (!isOurs || !PLAIN_NUMBER.test(figure)) return /\p{N}$/u.test(text) ? `${text} ${field.dataset.unit}` : text;
  return Number((Number(figure.replace(",", ".")) * field.dataset.inchesEach).toFixed(9));
}

function readNumber(field) {
  const input = field.querySelector("input");
  // Untouched, it goes back exactly as it came, and not as it was rounded for showing.
  if (input.value === input.defaultValue) return JSON.parse(field.dataset.value);
  const text = input.value.trim().replace("−", "-");
  // Left out, it would be given its default without a word.
  if (text === "") return field.closest("[data-optional]") ? null : "";
  if (field.dataset.inchesEach) return readInUnits(field, text);
  const number = Number(text.replace(",", "."));
  if (PLAIN_NUMBER.test(text) && Number.isFinite(number)) return "inCm" in field.dataset ? toInches(number) : number;
  return /\p{N}[.,]?$/u.test(text) ? `${text} ${field.dataset.unit}`.trim() : text;
}

// The field that decides whether this one applies.
function rulerOf(field) {
  if (!field.dataset.onlyIf) return undefined;
  const [name] = JSON.parse(field.dataset.onlyIf);
  return [...field.parentElement.children].find((other) => other.dataset.field === name);
}

// As `applies` in pages/forms.py, which drew the form as it opened.
function applies(field) {
  const ruler = rulerOf(field);
  if (!ruler) return !field.hidden;
  const [, wanted, fallback] = JSON.parse(field.dataset.onlyIf);
  return wanted.includes((applies(ruler) ? read(ruler) : null) ?? fallback);
}

function hasNewRuler(field) {
  const ruler = rulerOf(field);
  return Boolean(ruler) && ("edited" in ruler.dataset || hasNewRuler(ruler));
}

// A stored value that was never on show is kept, until a field that hides it is changed.
const counts = (field) => !field.hidden || ("kept" in field.dataset && !hasNewRuler(field));

function readObject(parent) {
  const entries = childFields(parent).filter(counts).map((field) => [field.dataset.field, read(field)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== null));
}

export function read(field) {
  switch (field.dataset.kind) {
    case "flag":
      return field.querySelector("input").checked;
    case "ticks":
      return [...field.querySelectorAll("input:checked")].map((box) => box.value);
    case "number":
      return readNumber(field);
    case "any":
    case "text":
    case "prose":
      return field.querySelector("input, textarea, select").value || null;
    case "tuple": {
      const parts = childFields(field).map(read);
      return "optional" in field.dataset && parts.every((part) => part === null) ? null : parts;
    }
    case "list":
      return items(field).map((item) => read(childFields(item)[0]));
    case "map":
      return Object.fromEntries(
        items(field).map((item) => [item.querySelector("[data-key]").value, read(childFields(item)[0])]),
      );
    case "object": {
      const object = readObject(field);
      return Object.keys(object).length || !("optional" in field.dataset) ? object : null;
    }
    default:
      return JSON.parse(field.dataset.value);
  }
}

// Fills in a number, a choice or a text, as if the form had opened with that value.
export function write(field, value) {
  const input = field.querySelector("input");
  field.dataset.value = JSON.stringify(value);
  field.classList.remove("mistaken");
  for (const button of field.querySelectorAll("[data-choice]")) {
    button.setAttribute("aria-pressed", button.dataset.choice === field.dataset.value);
  }
  if (input) input.value = input.defaultValue = typeof value === "number" ? asShown(field, value) : (value ?? "");
}

function asShown(field, number) {
  if (field.dataset.inchesEach) return Number((number / field.dataset.inchesEach).toFixed(2));
  return "inCm" in field.dataset ? Number((number * CM_AN_INCH).toFixed(1)) : number;
}

// `unit` is null for the phone's own. If only its size has changed, 2 pegs stay 2 pegs.
export function showHeightIn(field, unit) {
  const name = unit?.name ?? ("inCm" in field.dataset ? "cm" : "in");
  const [before, each] = [Number(field.dataset.inchesEach ?? 0), unit?.inches ?? 0];
  const inches = read(field);
  field.dataset.unit = field.querySelector("i").textContent = name;
  if (before === each) return;
  field.dataset.inchesEach = each || "";
  // A rule that nobody has set stays at its default, so that it is not shown as one of the club's.
  const isRescaled = before && each && inches !== Number(field.dataset.height);
  if (typeof inches === "number") write(field, isRescaled ? Number(((inches / before) * each).toFixed(9)) : inches);
}

export function bodyOf(form) {
  const edited = childFields(form).filter((field) => "edited" in field.dataset && !field.hidden);
  const values =
    "changes" in form.dataset
      ? Object.fromEntries(edited.map((field) => [field.dataset.field, read(field)]))
      : readObject(form);
  const { body, into } = form.dataset;
  return { ...JSON.parse(body), ...(into ? { [into]: values } : values) };
}

const changed = (element) => element.dispatchEvent(new Event("input", { bubbles: true }));

// Of two rows with one name, only the last would be sent.
function refuseTwins(map) {
  const keys = items(map).map((item) => item.querySelector("[data-key]"));
  for (const key of keys) {
    const isTwin = keys.find((other) => other.value.trim() === key.value.trim()) !== key;
    key.setCustomValidity(isTwin ? "Another row has this name. Give each its own." : "");
  }
}

// `path` is the keys and indexes that lead to a value in the body.
function fieldAt(form, path) {
  let field = form;
  for (const key of path[0] === form.dataset.into ? path.slice(1) : path) {
    const rows = items(field);
    const row = rows.find((item) => item.querySelector(":scope > * > [data-key]")?.value === key) ?? rows[key];
    const parts = childFields(row ?? field);
    field = (row ? parts[0] : (parts.find((part) => part.dataset.field === key) ?? parts[key])) ?? field;
  }
  return field;
}

// In a long form the message is beside Save, and the field may be screens away.
function pointOut(field, form) {
  field.classList.add("mistaken");
  const [message, fold] = [form.querySelector(".error:not(.beside)"), field.closest("form details")];
  if (fold) rearrange(() => (fold.open = true));
  const gap = message.getBoundingClientRect().top - field.getBoundingClientRect().top;
  if (!field.offsetHeight || gap < innerHeight / 2) return;
  const copy = Object.assign(document.createElement("p"), { className: "error beside", textContent: message.textContent });
  rearrange(() => field.before(copy));
  copy.scrollIntoView({ block: "center" });
}

document.addEventListener("refused", ({ target: form, detail: reply }) => {
  form.querySelector(".mistaken")?.classList.remove("mistaken");
  form.querySelector(".error.beside")?.remove();
  const field = reply.field && fieldAt(form, reply.field).closest("[data-field]");
  if (field) pointOut(field, form);
  // Such a command is refused after any change, with no question. The next tap follows a look.
  if (form.querySelector("[data-exact]")) {
    form.dataset.body = JSON.stringify({ ...JSON.parse(form.dataset.body), revision: revision() });
  }
});

function noteEdit({ target }) {
  for (let field = target; (field = field?.closest("[data-field]")); field = field.parentElement) {
    field.dataset.edited = "";
    field.classList.remove("mistaken");
    if (field.dataset.kind === "map") refuseTwins(field);
  }
  const followers = [...(target.closest("form")?.querySelectorAll("[data-only-if]") ?? [])];
  const turning = followers.filter((field) => field.hidden === applies(field));
  if (turning.length) rearrange(() => turning.forEach((field) => (field.hidden = !field.hidden)));
}

// On the way down, so that a listener which reads the form finds it up to date.
document.addEventListener("input", noteEdit, { capture: true });

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-choice], [data-add], [data-remove]");
  if (!button) return;
  const field = button.closest("[data-field]");
  if ("choice" in button.dataset) {
    field.dataset.value = button.dataset.choice;
    for (const other of button.parentElement.children) other.setAttribute("aria-pressed", other === button);
  } else if ("add" in button.dataset) {
    button.before(field.querySelector(":scope > template").content.cloneNode(true));
  } else {
    button.closest("[data-item]").remove();
  }
  changed(field);
});
