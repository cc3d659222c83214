// Shows the one section that fits a report, and fills in its words.
import { LANDINGS, markerWords, ordinal, starMarks } from "../flight/words.js";

// A thumb that was busy with the last section must not set off a button of the next.
const SETTLING_MS = 900;
const CALL_BUZZ = [300, 120, 300, 120, 300];
// She has her balloon back with her first message, and needs longer than that to read why it has moved.
const STOOD_IN_MS = 2500;

let stoodInAt = -Infinity;

const byId = (id) => document.getElementById(id);

export function say(id, words) {
  if (byId(id).textContent !== String(words)) byId(id).textContent = words;
}

function enter(view) {
  if (document.body.dataset.view === view) return false;
  document.body.dataset.view = view;
  for (const section of document.querySelectorAll("section")) section.hidden = section.id !== view;
  // Or the space bar would press it again.
  document.activeElement?.blur();
  for (const control of byId(view).querySelectorAll(".again, #leave, a")) {
    control.inert = true;
    setTimeout(() => (control.inert = false), SETTLING_MS);
  }
  return true;
}

function showNaming({ names }) {
  // Each report offers other names, and these must not change under her finger.
  if (!enter("naming")) return;
  const buttons = names.map((name) => Object.assign(document.createElement("button"), { textContent: name }));
  byId("names").replaceChildren(...buttons);
}

function waitInWords({ wait_s: seconds, has_stands: hasStands }) {
  if (!hasStands) return "The balloons are being made ready.";
  if (seconds < 20) return "Any moment now";
  return seconds < 90 ? "About a minute" : `About ${Math.round(seconds / 60)} minutes`;
}

function showQueued(report) {
  enter("queued");
  say("place", report.place === 1 ? "You are next" : `${ordinal(report.place)} in line`);
  say("wait", waitInWords(report));
  const dots = Array.from({ length: report.place }, () => document.createElement("i"));
  byId("ahead").replaceChildren(...dots);
}

function showCalled({ balloon }) {
  if (enter("called")) navigator.vibrate?.(CALL_BUZZ);
  say("colour", `You are the ${balloon.colour} balloon`);
  say("stand", balloon.stand ? `Look for stand ${balloon.stand}` : "Look at the big screen");
  say("answer-in", balloon.answer_in);
  byId("ring").style.setProperty("--left", balloon.answer_in);
}

function showLanded({ result }) {
  if (enter("landed")) navigator.vibrate?.(150);
  say("score", result.score);
  say("rank", result.place ? `${ordinal(result.place)} of ${result.of} on the board` : "Not on the board this time");
  say("stars", starMarks(result.stars));
  say("miss", markerWords(result.marker));
}

function showGone(why) {
  enter("gone");
  say("why-gone", why);
}

const SHOW = {
  stranger: showNaming,
  queued: showQueued,
  called: showCalled,
  ready: () => enter("cockpit"),
  flying: () => enter("cockpit"),
  landed: showLanded,
  missed: () => showGone("You missed your turn"),
  left: () => showGone("You are out of the queue"),
  closed: () => enter("closed"),
};

// Words over the picture, and their class.
function noticeOf({ held, resumes_in: resumesIn, status, round, result }) {
  if (result) return [LANDINGS[result.landing], ""];
  if (resumesIn) return [resumesIn, "count"];
  if (held) return ["Wait for the referee", "held"];
  if (status === "ready") return round.countdown ? [round.countdown, "count"] : ["Waiting for the others…", ""];
  if (performance.now() - stoodInAt < STOOD_IN_MS) return ["The computer flew while you were away", ""];
  return ["", ""];
}

export function showReport(report) {
  SHOW[report.status](report);
  if (report.balloon?.stood_in_for) stoodInAt = performance.now();
  const [words, kind] = noticeOf(report);
  say("notice", words);
  byId("notice").className = kind;
  say("who", report.name ?? "Take a flight");
  say("points", report.balloon?.score ?? "");
  byId("points").hidden = report.status !== "flying";
  if (report.balloon) document.body.style.setProperty("--craft", `var(--c${report.balloon.number})`);
}

export function askForCode() {
  enter("coding");
  byId("code").focus();
}
