// Following the table: ask once a second whether anything changed, and if so fetch this screen again.

import { morph, screenIn, shown, whenShown } from "./morph.js";
import { showLeftOvers } from "./notes.js";
import { keepToastClear, notePlace } from "./place.js";

const POLL_MS = 1000;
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

async function poll() {
  if (!document.hidden && document.body.dataset.poll) {
    try {
      const reply = await fetch(document.body.dataset.poll, { signal: AbortSignal.timeout(8000) });
      if (reply.status !== 204) await refresh();
      offline.hidden = true;
    } catch {
      offline.hidden = false;
    }
  }
  setTimeout(poll, POLL_MS);
}

setTimeout(poll, POLL_MS);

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
