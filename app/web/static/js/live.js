// Following the table: ask once a second whether anything changed, and if so fetch this screen again.

import { morph, screenIn, shown, whenShown } from "./morph.js";

const POLL_MS = 1000;
const TOAST_MS = 9000;
const offline = document.getElementById("offline");
let latest = 0;

export async function refresh() {
  const turn = ++latest;
  const reply = await fetch(location.href, { headers: { "Tablekeep-Refresh": "1" } });
  if (reply.status >= 500) return;
  const fresh = await screenIn(reply);
  const toast = fresh.querySelector(".toast");
  if (toast) document.getElementById("toasts").replaceChildren(toast);
  if (turn === latest) {
    for (const id of ["banners", "main"]) morph(document.getElementById(id), fresh.getElementById(id));
    document.title = fresh.title;
    document.body.dataset.poll = fresh.body.dataset.poll ?? "";
  }
  shown();
}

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
  const timer = setInterval(() => {
    if (toast.matches(":focus-within")) return;
    clearInterval(timer);
    toast.remove();
  }, TOAST_MS);
});
