// Sends what a button or a form carries, and shows the answer.
import { fetchWithin } from "./fetching.js";
import { bodyOf } from "./forms.js";
import { refresh, revision } from "./live.js";
import { closeSheet, confirmThen, sheet, showSheet, tell, toast } from "./sheet.js";
import { rearrange } from "./taps.js";

export const NO_ANSWER = "The table did not answer. Look before you tap again.";
const COMMANDS = "/api/commands";

// However often it is asked for, the same request is never on its way twice.
const unanswered = new Set();
// The forms on the page itself that hold something not yet saved.
const unsaved = new Set();

export async function post(url, body, ms = 15000) {
  let response;
  try {
    response = await fetchWithin(ms, url, { method: "POST", headers: { Prefer: "return=minimal" }, body: JSON.stringify(body) });
  } catch {
    throw new Error(NO_ANSWER);
  }
  const reply = await response.json().catch(() => ({ error: NO_ANSWER }));
  if (!response.ok) throw Object.assign(new Error(reply.error), { reply });
  return reply;
}

// Shows what a reply has to say, which only the phone that asked hears.
export function follow(reply) {
  if (reply.go) location.assign(reply.go);
  else if (reply.told) tell(reply.told);
  else if (reply.said) toast(reply.said);
}

// `refused` is given the reply. `seen` is the revision that the page showed at the tap.
async function send(source, body, refused, seen = revision()) {
  const { post: url, go, working, patience } = source.dataset;
  const request = url + JSON.stringify(body);
  if (unanswered.has(request)) return;
  unanswered.add(request);
  // An earlier tap's complaint would read as the answer to this one.
  toast("");
  const die = document.getElementById("own-dice");
  if (url === COMMANDS) {
    // A form has the revision that it was opened on, and that one counts.
    body = { revision: seen, ...body, preview: true, own_dice: die?.getAttribute("aria-pressed") === "true" };
  }
  if (working) tell(working);
  const shownAtTap = sheet.firstChild;
  try {
    const reply = await post(url, body, patience);
    // It stays lit through refusals, and through commands that roll nothing.
    if (reply.asked_for_dice) die?.setAttribute("aria-pressed", false);
    // The page can catch up before the reply comes, and the next form may be open by now.
    if (sheet.firstChild === shownAtTap) closeSheet();
    if (source.matches("form") && !sheet.contains(source)) saved(source, reply);
    follow({ go, ...reply });
  } catch (error) {
    const reply = error.reply ?? { error: error.message };
    // A toast would be gone long before anyone came back to read it.
    if (working && !reply.confirm) tell(reply.error);
    else refused(reply);
  } finally {
    unanswered.delete(request);
  }
  refresh();
}

function saved(form, { version }) {
  if (version) form.dataset.body = JSON.stringify({ ...JSON.parse(form.dataset.body), version });
  unsaved.delete(form);
  form.dispatchEvent(new Event("saved", { bubbles: true }));
  if (!form.dataset.go) toast("Done.");
}

export function press(button) {
  // Copied now: the live page may give this element another job before the answer comes.
  const source = button.cloneNode();
  const seen = revision();
  const sendWith = (extra) => {
    const refused = ({ error, confirm }) => {
      if (confirm) confirmThen(error, confirm.label, () => sendWith({ ...extra, ...confirm.with }));
      else toast(error);
    };
    send(source, { ...JSON.parse(source.dataset.body), ...extra }, refused, seen);
  };
  if (source.dataset.confirm) confirmThen(source.dataset.confirm, `Yes: ${button.textContent.toLowerCase()}`, sendWith);
  else sendWith();
}

export function submit(form, extra = {}) {
  const message = form.querySelector(".error:not(.beside)");
  const refused = (reply) => {
    // It was closed while the answer was on its way.
    if (!form.offsetHeight) return toast(reply.error);
    rearrange(() => {
      message.textContent = reply.error;
      if (reply.confirm) {
        const yes = Object.assign(document.createElement("button"), { type: "button", textContent: reply.confirm.label });
        yes.dataset.quick = JSON.stringify({ ...extra, ...reply.confirm.with });
        message.append(yes);
      }
    });
    message.scrollIntoView({ block: "center" });
    form.dispatchEvent(new CustomEvent("refused", { detail: reply, bubbles: true }));
  };
  rearrange(() => (message.textContent = ""));
  send(form, { ...bodyOf(form), ...extra }, refused);
}

export async function openForm(url) {
  try {
    const response = await fetchWithin(5000, url);
    if (!response.ok) return toast("That is no longer possible.");
    const content = document.createRange().createContextualFragment(await response.text());
    // Only a club's rules need it, so other games never fetch it.
    const ruled = content.querySelector("[data-house]")?.closest("form");
    if (ruled) (await import("./house_rules.js")).followHouseRules(ruled);
    showSheet(content);
  } catch {
    toast(NO_ANSWER);
  }
}

document.addEventListener("input", ({ target }) => {
  const form = target.closest("main form[data-post]");
  if (form) unsaved.add(form);
});

addEventListener("beforeunload", (event) => {
  if ([...unsaved].some((form) => form.isConnected)) event.preventDefault();
});
