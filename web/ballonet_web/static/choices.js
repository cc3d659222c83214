// Offers what exists in a field that takes any text. What it held already is always on offer.

const fieldsNamed = (within, name) => within.querySelectorAll(`[data-field="${name}"][data-kind="text"]`);
const texts = (parent) => JSON.stringify([...parent.children].map((child) => child.value));
export const alike = (one, other) => one.trim().toLowerCase() === other.trim().toLowerCase();

// The field becomes a list to choose from. `blank` is what choosing nothing is called.
export function chooseFrom(field, choices, blank, value = field.querySelector("input, select").value) {
  let select = field.querySelector("select");
  if (!select) {
    const input = field.querySelector("input");
    input.replaceWith((select = document.createElement("select")));
    Object.assign(select.dataset, input.dataset);
  }
  const values = [...new Set([...(blank ? [""] : []), ...choices, value])];
  if (texts(select) !== JSON.stringify(values)) {
    select.replaceChildren(...values.map((each) => new Option(each.replaceAll("_", " ") || blank, each)));
  }
  select.value = value;
}

// A side may be a new one, so its field can still be typed in.
function suggest(field, choices) {
  let row = field.nextElementSibling;
  if (!row?.matches(".suggestions")) {
    field.after((row = Object.assign(document.createElement("div"), { className: "chips suggestions" })));
  }
  if (texts(row) === JSON.stringify(choices)) return;
  const input = field.querySelector("input");
  const onclick = ({ target }) => {
    input.value = target.value;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const button = (value) => Object.assign(document.createElement("button"), { type: "button", textContent: value, value, onclick });
  row.replaceChildren(...choices.map(button));
}

export function offerSides(within, sides) {
  for (const field of fieldsNamed(within, "side")) suggest(field, sides);
}

// `layout` is the element that says what these rules have.
export function offerKeywords(within, layout) {
  const { pictures, weapons } = layout.dataset;
  for (const field of fieldsNamed(within, "picture")) chooseFrom(field, JSON.parse(pictures), "As its kind");
  for (const field of fieldsNamed(within, "weapon")) chooseFrom(field, JSON.parse(weapons));
}
