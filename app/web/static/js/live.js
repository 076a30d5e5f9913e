// Following the table: wait on a held request until something changes, and then fetch this screen again.

import { morph, screenIn, shown, whenShown } from "./morph.js";
import { showLeftOvers } from "./notes.js";
import { keepToastClear, notePlace } from "./place.js";

const WAIT_SECONDS = 25;
const RETRY_MS = 700;
const TOAST_MS = 9000;
const offline = document.getElementById("offline");
const toasts = document.getElementById("toasts");
let queue = Promise.resolve();

// A form that is on its way may be the very move that changed the screen. Its reply brings the update, and its toast.
const sending = () => document.querySelector("form[data-action][aria-busy]");

async function update() {
  if (sending()) return;
  const reply = await fetch(location.href, { headers: { "Tablekeep-Refresh": "1" }, signal: AbortSignal.timeout(20_000) });
  if (reply.status >= 500) return;
  const fresh = await screenIn(reply);
  const [wasTyping, putBack] = [document.activeElement.closest("form[data-action]"), notePlace()];
  const toast = fresh.querySelector(".toast");
  if (toast) toasts.replaceChildren(toast);
  if (sending()) return shown();
  document.body.dataset.updated = "";
  for (const id of ["banners", "main"]) morph(document.getElementById(id), fresh.getElementById(id));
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

async function poll() {
  const [address, began, { signal }] = [document.body.dataset.poll, Date.now(), (asking = new AbortController())];
  if (address && !document.hidden) {
    // Once the server is out of reach, a held request would not tell when it is back.
    const wait = offline.hidden ? WAIT_SECONDS : 0;
    const timer = setTimeout(() => asking.abort("silence"), (wait + 8) * 1000);
    try {
      const reply = await fetch(`${address}&wait=${wait}`, { signal }).finally(() => clearTimeout(timer));
      if (reply.status !== 204) await refresh();
      offline.hidden = true;
    } catch {
      if (signal.reason !== "woken") offline.hidden = false;
    }
  }
  const gotOn = document.body.dataset.poll !== address;
  setTimeout(poll, gotOn ? 0 : RETRY_MS - (Date.now() - began));
}

// A phone that slept holds a connection that died long ago, and a tab out of sight should hold none.
for (const event of ["visibilitychange", "online", "pagehide", "beforeunload"]) addEventListener(event, () => asking.abort("woken"));
addEventListener("offline", () => asking.abort("offline"));
setTimeout(poll, RETRY_MS);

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
