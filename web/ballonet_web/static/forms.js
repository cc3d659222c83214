// Reads back the forms that templates/parts/form.html draws.

const childFields = (parent) =>
  [...parent.querySelectorAll("[data-field]")].filter(
    (field) => field.parentElement.closest("[data-field], [data-item], form") === parent,
  );
const items = (list) => [...list.children].filter((child) => child.matches("[data-item]"));

function readNumber(field) {
  const input = field.querySelector("input");
  // Untouched, it goes back exactly as it came, and not as it was rounded for showing.
  if (input.value === input.defaultValue) return JSON.parse(field.dataset.value);
  const text = input.value.trim().replace("−", "-");
  // "1,500" could be either, and is left for the table to refuse by name.
  const number = Number(/,\d{3}$/.test(text) ? NaN : text.replace(",", "."));
  if (text === "") return null;
  return Number.isFinite(number) ? number / field.dataset.scale : text;
}

function readObject(parent) {
  const entries = childFields(parent).map((field) => [field.dataset.field, read(field)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== null));
}

function read(field) {
  switch (field.dataset.kind) {
    case "flag":
      return field.querySelector("input").checked;
    case "number":
      return readNumber(field);
    case "text":
    case "prose":
      return field.querySelector("input, textarea").value || null;
    case "tuple":
      return childFields(field).map(read);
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

export function bodyOf(form) {
  const edited = childFields(form).filter((field) => "edited" in field.dataset);
  const values =
    "changes" in form.dataset
      ? Object.fromEntries(edited.map((field) => [field.dataset.field, read(field)]))
      : readObject(form);
  const { body, into } = form.dataset;
  return { ...JSON.parse(body), ...(into ? { [into]: values } : values) };
}

const changed = (element) => element.dispatchEvent(new Event("input", { bubbles: true }));

document.addEventListener("input", ({ target }) => {
  for (let field = target; (field = field?.closest("[data-field]")); field = field.parentElement) {
    field.dataset.edited = "";
  }
});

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
