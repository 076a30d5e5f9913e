// A draft is what its user changed in one form, and what that form said when they began.
//
// Nothing else is kept, so every field that they did not touch follows the table. The draft outlives its form:
// it goes back into each fresh copy, whether that comes from a live update, a reload or another screen.

import { fieldsOf, makeRoom } from "./fields.js";

const KEEP_MS = 30 * 24 * 3600 * 1000;
const PREFIX = `draft ${document.body.dataset.seat} `;
const EXPECTED = "[data-given], [name=seen], [name=request_id]";

export const idOf = (form) => form.getAttribute("id");
export const thisScreen = () => location.pathname + location.search;

/** This seat's drafts on this device, by the id of their form. */
export const drafts = new Map();

for (const key of Object.keys(localStorage).filter((each) => each.startsWith("draft "))) {
  const draft = JSON.parse(localStorage.getItem(key));
  if (!draft.fields || Date.now() - draft.at > KEEP_MS) localStorage.removeItem(key);
  else if (key.startsWith(PREFIX)) drafts.set(key.slice(PREFIX.length), { ...draft, restored: true });
}

function store(id, draft) {
  const kept = Object.entries(draft.fields).filter(([, field]) => !field.unkept);
  if (!kept.length) return localStorage.removeItem(PREFIX + id);
  try {
    localStorage.setItem(PREFIX + id, JSON.stringify({ ...draft, fields: Object.fromEntries(kept) }));
  } catch {
    // The device has no room. The draft still lasts as long as this screen does.
  }
}

export function dropDraft(id) {
  drafts.delete(id);
  localStorage.removeItem(PREFIX + id);
}

const valuesOf = (form, selector) => [...form.querySelectorAll(selector)].map(({ name, value }) => [name, value]);

function begin(form) {
  return {
    title: form.closest(".prompt")?.querySelector("h3")?.textContent ?? form.dataset.label,
    address: `${form.getAttribute("action")}?${new URLSearchParams(valuesOf(form, "[data-settled]"))}`,
    expected: Object.fromEntries(valuesOf(form, EXPECTED)),
    fields: {},
  };
}

/** Note what is in the form now. Fields that it no longer has stay in the draft. */
export function keepDraft(form) {
  const draft = drafts.get(idOf(form)) ?? begin(form);
  for (const [slot, { value, served, words, unkept, label }] of fieldsOf(form)) {
    const { base = served } = draft.fields[slot] ?? {};
    if (value === base && value === served) delete draft.fields[slot];
    else draft.fields[slot] = { value, base, words, unkept, label: label() };
  }
  if (!Object.keys(draft.fields).length) return dropDraft(idOf(form));
  drafts.set(idOf(form), Object.assign(draft, { at: Date.now(), screen: thisScreen() }));
  store(idOf(form), draft);
}

/** Put a form's draft back into it, and return the controls that this changed. */
export function restoreDraft(form) {
  const kept = drafts.get(idOf(form))?.fields ?? {};
  for (const slot of Object.keys(kept)) makeRoom(form, slot);
  const changed = [...fieldsOf(form)].filter(([slot, field]) => kept[slot] && kept[slot].value !== field.value);
  for (const [slot, field] of changed) field.set(kept[slot].value);
  return changed.map(([, field]) => field.control);
}

/** Put the form back as the server sent it: all of it, or one field. */
export function discard(form, only = null) {
  for (const [slot, field] of fieldsOf(form)) if (!only || slot === only) field.set(field.served);
  if (only) delete drafts.get(idOf(form)).fields[only];
  else dropDraft(idOf(form));
  for (const type of ["input", "discarded"]) form.dispatchEvent(new Event(type));
}

/** What to send. It expects the table as it was when the typing began, so the server can tell what is new. */
export function bodyOf(form, submitter) {
  const body = new FormData(form, submitter);
  for (const [name, value] of Object.entries(drafts.get(idOf(form))?.expected ?? {})) {
    if (body.has(name)) body.set(name, value);
  }
  return body;
}

/** The user has been told what changed, so their next try is made knowingly. */
export function acknowledge(form) {
  const draft = drafts.get(idOf(form));
  if (!draft) return;
  draft.expected = begin(form).expected;
  keepDraft(form);
}
