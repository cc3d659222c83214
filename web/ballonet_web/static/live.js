// Keeps the page true: by the event stream, or by polling when there is none to be had.
import { morph } from "./morph.js";

const LOST_MS = 2500;
const POLL_MS = 900;
const STREAM_RETRY_MS = 10000;

const live = document.getElementById("live");
const root = document.documentElement.style;
let stream = null;
let streamTried = -Infinity;
let heard = performance.now();
let polled = 0;
let wanted = live.dataset.edition;
let fetching = null;
let needle = null;

export const revision = () => Number(live.dataset.revision);

// AbortSignal.timeout is missing from the older phones that people bring.
export function fetchWithin(ms, url, options = {}) {
  const limit = new AbortController();
  setTimeout(() => limit.abort(), ms);
  return fetch(url, { ...options, signal: limit.signal });
}

async function fetchPage() {
  // An error page would only fail again, and a report is too long to fetch at every tap. Their
  // banners must still be true.
  const still = document.body.querySelector("[data-static]");
  const response = await fetchWithin(5000, still ? "/banners" : location.href);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  // A page that is no longer allowed, such as a join page whose code has changed, is not asked
  // for again: each try would count as a guess.
  if (response.status === 403 || response.status === 401 || response.redirected) {
    location.replace(response.redirected ? response.url : location.pathname);
  } else if (response.ok) {
    morph(live, page.getElementById("live"));
  }
}

export function refresh() {
  const asked = wanted;
  fetching ??= fetchPage()
    .catch(() => {})
    .finally(() => {
      fetching = null;
      if (wanted !== asked && wanted !== live.dataset.edition) refresh();
    });
  return fetching;
}

function hear(pulse) {
  heard = performance.now();
  document.getElementById("lost").hidden = true;
  // The bar stays in view when the banners have scrolled away.
  document.body.classList.toggle("stopped", pulse.stopped);
  const trouble = document.getElementById("trouble");
  trouble.hidden = !pulse.problem;
  trouble.textContent = pulse.problem ?? "";
  pulse.altitudes.forEach((altitude, index) => root.setProperty(`--stand-${index}`, altitude));
  for (const figure of live.querySelectorAll("[data-position]")) {
    figure.textContent = Math.round(pulse.positions_mm[figure.dataset.position]);
  }
  // Unwrapped, so that the needle never spins the long way to cross north.
  needle ??= pulse.pointer;
  needle += ((((pulse.pointer - needle) % 360) + 540) % 360) - 180;
  root.setProperty("--pointer", needle);
  wanted = pulse.edition;
  if (wanted !== live.dataset.edition) refresh();
}

function hangUp() {
  stream?.close();
  stream = null;
}

function watch() {
  if (document.hidden) return;
  const now = performance.now();
  if (now - heard > LOST_MS) {
    document.getElementById("lost").hidden = false;
    // iOS kills a stream without a word.
    if (now - streamTried > LOST_MS) hangUp();
  }
  if (!stream && now - streamTried > STREAM_RETRY_MS) {
    streamTried = now;
    stream = new EventSource("/api/events");
    stream.onmessage = (event) => hear(JSON.parse(event.data));
    stream.onerror = hangUp;
  }
  if (!stream && now - polled > POLL_MS) {
    polled = now;
    fetchWithin(LOST_MS, "/api/pulse").then((reply) => reply.json()).then(hear, () => {});
  }
}

// A browser allows one host six connections, so a hidden tab gives its stream up.
document.addEventListener("visibilitychange", () => {
  hangUp();
  streamTried = -Infinity;
  heard = performance.now();
  watch();
});
addEventListener("pagehide", hangUp);
setInterval(watch, 200);
watch();
