// Following the table: wait on a held request until something changes, and then fetch this screen again.

import { morph, screenIn, shown, whenShown } from "./morph.js";
import { showLeftOvers } from "./notes.js";
import { keepToastClear, notePlace } from "./place.js";

const WAIT_SECONDS = 25;
const RETRY_MS = 700;
const OUT_OF_SIGHT_MS = 30_000;
const IDLE_MS = 600_000;
const TOAST_MS = 9000;
const offline = document.getElementById("offline");
const toasts = document.getElementById("toasts");
let queue = Promise.resolve();

// A form that is on its way may be the very move that changed the screen. Its reply brings the update, and its toast.
const sending = () => document.querySelector("form[data-action][aria-busy]");

let touched = Date.now();
for (const event of ["pointerdown", "keydown", "scroll", "visibilitychange"]) addEventListener(event, () => (touched = Date.now()), { capture: true });

/** Tells the server when a request does not mean that its seat is looking. */
function attention() {
  const idle = Date.now() - touched > IDLE_MS || document.querySelector("main.theatre");
  return document.hidden || idle ? { "Tablekeep-Unwatched": document.hidden ? "hidden" : "idle" } : {};
}

async function update() {
  if (sending()) return;
  const reply = await fetch(location.href, { headers: { "Tablekeep-Refresh": "1", ...attention() }, signal: AbortSignal.timeout(20_000) });
  if (reply.status >= 500) return;
  const fresh = await screenIn(reply);
  const [wasTyping, putBack] = [document.activeElement.closest("form[data-action]"), notePlace()];
  const toast = fresh.querySelector(".toast");
  if (toast) toasts.replaceChildren(toast);
  if (sending()) return shown();
  document.body.dataset.updated = "";
  for (const id of ["banners", "tabs", "main"]) {
    const [old, now] = [document.getElementById(id), fresh.getElementById(id)];
    if (old && now) morph(old, now);
  }
  document.title = fresh.title;
  document.body.dataset.poll = fresh.body.dataset.poll ?? "";
  shown();
  const [leftOver] = showLeftOvers();
  putBack();
  if (wasTyping) leftOver?.scrollIntoView({ block: "nearest" });
}

/** Resolves once the screen shows the table as it is now. One runs at a time, so none overtakes a newer one. */
export const refresh = () => (queue = queue.catch(() => {}).then(update));

let asking = new AbortController();
let resting = setTimeout(poll, RETRY_MS);

async function poll() {
  clearTimeout(resting);
  resting = null;
  const [address, began, { signal }] = [document.body.dataset.poll, Date.now(), (asking = new AbortController())];
  if (address) {
    // Once the server is out of reach, a held request would not tell when it is back.
    // A tab out of sight holds none, since a browser has only six connections to a server.
    const wait = offline.hidden && !document.hidden ? WAIT_SECONDS : 0;
    const timer = setTimeout(() => asking.abort("silence"), (wait + 8) * 1000);
    try {
      const reply = await fetch(`${address}&wait=${wait}`, { signal, headers: attention() }).finally(() => clearTimeout(timer));
      if (reply.status !== 204) await refresh();
      offline.hidden = true;
    } catch {
      if (signal.reason !== "woken") offline.hidden = false;
    }
  }
  const gotOn = document.body.dataset.poll !== address;
  resting = setTimeout(poll, document.hidden ? OUT_OF_SIGHT_MS : gotOn ? 0 : RETRY_MS - (Date.now() - began));
}

// A phone that slept holds a connection that died long ago.
for (const event of ["visibilitychange", "online"]) addEventListener(event, () => (resting ? poll() : asking.abort("woken")));
addEventListener("beforeunload", () => asking.abort("woken"));
addEventListener("offline", () => asking.abort("offline"));

whenShown(".toast", (toast) => {
  toasts.classList.remove("aloft");
  keepToastClear();
  toast.addEventListener("animationend", keepToastClear);
  const timer = setInterval(() => {
    if (toast.matches(":focus-within")) return;
    clearInterval(timer);
    toast.remove();
  }, TOAST_MS);
});
