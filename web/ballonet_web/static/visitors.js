// The referee's lists of visitors: who is flying, who is waiting, and the board.
import { fetchWithin } from "./fetching.js";
import { morph } from "./morph.js";
import { rearrange } from "./taps.js";

const AGAIN_MS = 1000;
const PATIENCE_MS = 5000;

function row(id, name, detail, { label, url, body }) {
  const item = document.getElementById("person").content.firstElementChild.cloneNode(true);
  const [heading, note, button] = item.children;
  item.id = id;
  heading.textContent = name;
  note.textContent = detail;
  button.textContent = label;
  button.setAttribute("aria-label", `${label} ${name}`);
  Object.assign(button.dataset, { post: url, body: JSON.stringify(body) });
  return item;
}

function visitorRow({ id, name, colour, stand, at_button: atButton }) {
  const details = [colour, stand && `stand ${stand}`, atButton && "at the big button"];
  const removal = { label: "Remove", url: "/api/visitors/remove", body: { visitor: id } };
  return row(`visitor-${id}`, name, details.filter(Boolean).join(", "), removal);
}

function entryRow({ id, name, score }) {
  return row(`entry-${id}`, name, score, { label: "Strike", url: "/api/visitors/strike", body: { entry: id } });
}

function fill(id, rows) {
  const list = document.getElementById(id);
  const fresh = list.cloneNode();
  fresh.append(...rows);
  if (!list.isEqualNode(fresh)) rearrange(() => morph(list, fresh));
}

function show(frame, board) {
  const present = document.getElementById("present");
  if (present.hidden !== !frame) rearrange(() => (present.hidden = !frame));
  fill("flying", frame?.flying.map(visitorRow) ?? []);
  fill("queue", frame?.queue.map(visitorRow) ?? []);
  fill("board", board.map(entryRow));
}

async function read(url) {
  const response = await fetchWithin(PATIENCE_MS, url);
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}

async function follow() {
  // live.js says when the table is out of touch.
  const answers = await Promise.all([read("/api/visitors/frame"), read("/api/visitors/board")]).catch(() => null);
  if (answers) show(answers[0], answers[1].board);
  // A hidden page has no frames, and so asks nothing.
  setTimeout(() => requestAnimationFrame(follow), AGAIN_MS);
}

follow();
