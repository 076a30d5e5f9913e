// Sending an action without leaving the screen, so that a refusal keeps everything that was typed.

import { acknowledge, bodyOf, discard, drafts, dropDraft, idOf, keepDraft, restoreDraft, thisScreen } from "./drafts.js";
import { addRow } from "./fields.js";
import { refresh } from "./live.js";
import { expire, shown, whenShown } from "./morph.js";
import { say, showLeftOvers, showNotes } from "./notes.js";
import { settle } from "./place.js";

const UNREACHABLE = "Tablekeep could not be reached. What you typed is still here: try again in a moment.";
const newRequestId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
const errors = new Map(); // By the id of their form, so that a draft's refusal outlasts a live update.

/** POST, and resolve to the reply's JSON. A failure of any kind has the API's `error` shape. */
export async function post(url, body) {
  try {
    return await (await fetch(url, { method: "POST", body, headers: { Accept: "application/json" } })).json();
  } catch {
    return { error: { message: UNREACHABLE } };
  }
}

function drawError(form, error) {
  const notice = form.querySelector("[data-refusal]");
  form.querySelectorAll("[aria-invalid]").forEach((control) => control.removeAttribute("aria-invalid"));
  Object.assign(notice, { hidden: !error, textContent: error?.message ?? "" });
  // The GM's reason counts only while it stands beside the refusal that it answers.
  const override = form.querySelector("[data-override]");
  if (override) override.hidden = override.querySelector("input").disabled = !error?.overridable;
  const control = error?.field && form.querySelector(`[name="${CSS.escape(error.field)}"]:not([type=hidden])`);
  if (control) control.setAttribute("aria-invalid", "true");
  return control;
}

function unfold(element) {
  for (let fold = element; (fold = fold.parentElement?.closest("details")); ) fold.open = true;
}

/** Show an error beside the input at fault, or with null clear it. */
export function showError(form, error) {
  errors.set(idOf(form), error);
  const control = drawError(form, error);
  if (!error) return;
  unfold(control || form);
  if (control) control.focus();
  for (const each of [form.lastElementChild, form.querySelector("[data-refusal]")]) each.scrollIntoView({ block: "nearest" });
}

async function send(form, submitter) {
  if (form.hasAttribute("aria-busy") || form.inert) return;
  form.setAttribute("aria-busy", "true");
  const address = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  const unready = await form.uploads?.finished();
  const { error, url } = unready ? { error: unready } : await post(address, bodyOf(form, submitter));
  if (!error) return moveOn(form, new URL(url, location.href));
  form.removeAttribute("aria-busy");
  await refused(idOf(form), error);
}

async function refused(id, error) {
  const stale = error.rule === "stale" && (await refresh().then(() => true, () => false));
  const form = document.getElementById(id);
  if (!form) {
    say(error.message);
    return shown();
  }
  if (stale) {
    acknowledge(form);
    form.querySelectorAll("button").forEach(settle);
  }
  showError(form, error);
}

async function moveOn(form, target) {
  const [id, typedIn, wasMyMove] = [idOf(form), drafts.has(idOf(form)), form.closest("#your-move")];
  form.inert = true; // Until the screen has caught up, a second tap would be a second move.
  form.dispatchEvent(new Event("sent"));
  dropDraft(id);
  showError(form, null);
  if (target.pathname + target.search !== thisScreen()) return location.assign(target);
  form.removeAttribute("aria-busy");
  document.activeElement.blur();
  expire(form);
  await refresh().catch(() => {});
  if (form.isConnected) {
    discard(form);
    form.inert = false;
    form.elements.request_id.value = newRequestId();
  }
  const again = document.getElementById(id);
  again?.querySelectorAll("button").forEach(settle);
  const next = document.getElementById("your-move");
  if (wasMyMove && (typedIn || !again) && next?.getBoundingClientRect().top < 0) next.scrollIntoView();
}

// A screen that the Back button brings out of the browser's memory shows the table as it was.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

whenShown("form[data-action]", (form) => {
  // Drafts do the remembering. The browser's own would bring back a form that has been sent.
  form.setAttribute("autocomplete", "off");
  const restored = restoreDraft(form);
  restored.filter((control) => !control.closest("[data-unkept]")).forEach(unfold);
  if (drafts.has(idOf(form)) && errors.get(idOf(form))) drawError(form, errors.get(idOf(form)));
  else errors.delete(idOf(form));
  form.addEventListener("discarded", () => showError(form, null));
  function keep() {
    if (form.inert) return;
    keepDraft(form);
    showNotes(form);
  }
  keep();
  form.addEventListener("input", keep);
  form.addEventListener("submit", (event) => {
    // A button may send the form as another action. One that leads elsewhere, as a preview does, is left alone.
    if (event.submitter?.matches("[formaction]:not([formaction*='/do/'])")) return;
    event.preventDefault();
    send(form, event.submitter);
  });
});
showLeftOvers();

document.addEventListener("click", ({ target }) => {
  const given = target.closest("[data-discard]");
  if (given) dropDraft(idOf(given.closest("form")));
  const more = target.closest("[data-add-row]");
  if (!more) return;
  addRow(more.closest("[data-rows]")).querySelector("input, select, textarea").focus();
  shown();
});
