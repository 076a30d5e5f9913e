// Sending an action without leaving the screen, so that a refusal keeps everything that was typed.

import { dropDraft, keepDraft, restoreDraft } from "./drafts.js";
import { refresh } from "./live.js";
import { expire, screenIn, shown, whenShown } from "./morph.js";

const UNREACHABLE = "Tablekeep could not be reached. What you typed is still here: try again in a moment.";
const newRequestId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** POST, and resolve to the reply's JSON. A failure of any kind has the API's `error` shape. */
export async function post(url, body) {
  try {
    return await (await fetch(url, { method: "POST", body, headers: { Accept: "application/json" } })).json();
  } catch {
    return { error: { message: UNREACHABLE } };
  }
}

/** Show an error beside the input at fault, or with null clear it. */
export function showError(form, error) {
  const notice = form.querySelector("[data-refusal]");
  form.querySelectorAll("[aria-invalid]").forEach((control) => control.removeAttribute("aria-invalid"));
  notice.hidden = !error;
  if (!error) return;
  notice.textContent = error.message;
  if (error.overridable) form.querySelector("[data-override]")?.removeAttribute("hidden");
  const control = error.field && form.querySelector(`[name="${CSS.escape(error.field)}"]:not([type=hidden])`);
  if (control) {
    control.setAttribute("aria-invalid", "true");
    control.closest("details")?.setAttribute("open", "");
    control.focus();
  }
  for (const each of [notice.parentElement.lastElementChild, notice]) each.scrollIntoView({ block: "nearest" });
}

/** Once a stale form has been refused, the next try is made knowingly, against what the server now says. */
async function renewExpectations(form) {
  const fresh = await screenIn(await fetch(location.href));
  for (const input of fresh.getElementById(form.getAttribute("id"))?.querySelectorAll("[data-given]") ?? []) {
    const mine = form.querySelector(`[data-given][name="${CSS.escape(input.name)}"]`);
    if (mine) mine.value = input.value;
  }
}

async function send(form, submitter) {
  if (form.hasAttribute("aria-busy") || form.inert) return;
  form.setAttribute("aria-busy", "true");
  await form.uploading;
  const { error, url } = await post(form.getAttribute("action"), new FormData(form, submitter));
  if (error?.rule === "stale") await renewExpectations(form).catch(() => {});
  form.removeAttribute("aria-busy");
  showError(form, error);
  if (error) {
    form.dataset.dirty = "";
    return;
  }
  await moveOn(form, new URL(url, location.href));
}

async function moveOn(form, target) {
  const [typedIn, wasMyMove] = [form.hasAttribute("data-dirty"), form.closest("#your-move")];
  dropDraft(form);
  delete form.dataset.dirty;
  form.inert = true; // Until the screen has caught up, a second tap would be a second move.
  if (target.pathname + target.search !== location.pathname + location.search) return location.assign(target);
  document.activeElement.blur();
  expire(form);
  await refresh().catch(() => {});
  form.inert = false;
  form.elements.request_id.value = newRequestId();
  const answered = typedIn || !document.getElementById(form.getAttribute("id"));
  const next = document.getElementById("your-move");
  if (wasMyMove && answered && next?.getBoundingClientRect().top < 0) next.scrollIntoView();
}

// A screen that the Back button brings out of the browser's memory shows the table as it was.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

export function addRow(rows) {
  const template = rows.querySelector(":scope > template");
  const number = rows.querySelectorAll(":scope > .entry").length;
  template.insertAdjacentHTML("beforebegin", template.innerHTML.replaceAll("__row__", number));
  return template.previousElementSibling;
}

whenShown("form[data-action]", (form) => {
  const makeRoom = (name) => {
    const [, list, number] = name.match(/^([^.]+)\.(\d+)/) ?? [];
    const rows = list && form.querySelector(`[data-rows="${CSS.escape(list)}"]`);
    while (rows && rows.querySelectorAll(":scope > .entry").length <= number) addRow(rows);
  };
  if (restoreDraft(form, makeRoom)) {
    form.dataset.dirty = "";
    form.closest("details")?.setAttribute("open", "");
    form.dispatchEvent(new Event("input"));
  }
  form.addEventListener("input", ({ target }) => {
    if (target.closest("[data-unkept]")) return;
    form.dataset.dirty = "";
    keepDraft(form);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send(form, event.submitter);
  });
});

document.addEventListener("click", ({ target }) => {
  const discard = target.closest("[data-discard]");
  if (discard) dropDraft(discard.closest("form"));
  // While a phone shows its camera roll nothing has the focus, and an update must not replace the form.
  if (target.matches("[type=file]")) target.form.dataset.dirty = "";
  const more = target.closest("[data-add-row]");
  if (!more) return;
  addRow(more.closest("[data-rows]")).querySelector("input, select, textarea").focus();
  shown();
});
