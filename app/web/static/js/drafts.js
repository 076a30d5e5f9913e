// What is typed into a form is kept on this device until the form is sent, and put back after a reload.

const KEEP_MS = 3 * 24 * 3600 * 1000;
const NOT_TYPED = ["csrf_token", "request_id", "next"];
// A sealed bid is marked data-unkept, since the next person at a shared laptop must not find it.
const NOT_KEPT = "[type=file], [type=password], button, [data-unkept], [data-unkept] *";

const key = (form) => `draft ${document.body.dataset.seat} ${form.getAttribute("id")}`;
const controls = (form) =>
  [...form.elements].filter((c) => c.name && !NOT_TYPED.includes(c.name) && !c.matches(NOT_KEPT));
const ticks = (control) => control.type === "radio" || control.type === "checkbox";
const slot = (control) => (ticks(control) ? `${control.name}=${control.value}` : control.name);

export function keepDraft(form) {
  const values = Object.fromEntries(controls(form).map((c) => [slot(c), ticks(c) ? c.checked : c.value]));
  localStorage.setItem(key(form), JSON.stringify({ at: Date.now(), values }));
}

export const dropDraft = (form) => localStorage.removeItem(key(form));

/** Put a draft back, and say whether there was one. `makeRoom(name)` may add the row that a value needs. */
export function restoreDraft(form, makeRoom) {
  const draft = JSON.parse(localStorage.getItem(key(form)));
  if (!draft || Date.now() - draft.at > KEEP_MS) {
    dropDraft(form);
    return false;
  }
  Object.keys(draft.values).forEach(makeRoom);
  for (const control of controls(form)) {
    const value = draft.values[slot(control)];
    if (value !== undefined) control[ticks(control) ? "checked" : "value"] = value;
  }
  return true;
}
