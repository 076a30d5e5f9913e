// A form's fields, each under a name that still finds it when the form comes back with other rows.

const NOT_TYPED = "button, fieldset, output, [type=file], [type=password], [data-settled], [data-given], [name=csrf_token], [name=request_id], [name=seen], [name=next]";
const ROW = /^[^.]+\.\d+(?=\.)/;
const hiddenAtFirst = new WeakMap();

function typedIn(form) {
  return [...form.elements].filter((control) => control.name && !control.matches(NOT_TYPED));
}

/** Whom each row is about, where the server said so: its place in the list may be somebody else's next time. */
function rowSubjects(controls) {
  const subjects = new Map();
  for (const control of controls) {
    const row = control.name.match(ROW)?.[0];
    const alone = () => controls.every((other) => other === control || other.name !== control.name);
    const fixed = control.matches("[type=hidden]:not([data-name]), [type=checkbox]:not([value=true])");
    if (row && fixed && alone()) subjects.set(row, `${subjects.get(row) ?? row.split(".")[0]}|${control.value}`);
  }
  return subjects;
}

function labelOf(control) {
  const caption = control.type === "radio" ? control.closest("fieldset")?.querySelector("legend") : control.labels?.[0];
  const words = caption?.querySelector(".label") ?? caption;
  return control.ariaLabel || words?.firstChild?.textContent.trim() || words?.textContent.trim() || "";
}

function field(controls) {
  const [control] = controls;
  const common = {
    control,
    // A sealed bid is marked data-unkept, since the next person at a shared laptop must not find it.
    unkept: Boolean(control.closest("[data-unkept]")),
    words: control.matches("textarea, input:not([type=hidden], [type=radio], [type=checkbox])"),
    label: () => labelOf(control),
  };
  if (control.type === "radio" || control.type === "checkbox") {
    const ticked = (property) => controls.find((each) => each[property])?.value ?? null;
    const set = (value) => controls.forEach((each) => (each.checked = each.value === value));
    return { ...common, value: ticked("checked"), served: ticked("defaultChecked"), set };
  }
  return { ...common, value: control.value, served: servedValue(control), set: (value) => (control.value = value) };
}

function servedValue(control) {
  if (control.matches("select")) return (control.querySelector("[selected]") ?? control.options[0])?.value ?? "";
  if (control.type !== "hidden") return control.defaultValue;
  if (!hiddenAtFirst.has(control)) hiddenAtFirst.set(control, control.matches(".entry > [data-name]") ? "" : control.value);
  return hiddenAtFirst.get(control);
}

/** Each has its `value` now, the value that it was `served` with, and `set(value)`. */
export function fieldsOf(form) {
  const controls = typedIn(form);
  const subjects = rowSubjects(controls);
  const groups = new Map();
  for (const control of controls) {
    let slot = `${control.name.replace(ROW, (row) => subjects.get(row) ?? row)} ${control.type}`;
    if (control.type === "checkbox") slot += ` ${control.value}`;
    while (control.type !== "radio" && groups.has(slot)) slot += "+";
    groups.set(slot, [...(groups.get(slot) ?? []), control]);
  }
  return new Map([...groups].map(([slot, group]) => [slot, field(group)]));
}

export function addRow(rows) {
  const template = rows.querySelector(":scope > template");
  const number = rows.querySelectorAll(":scope > .entry").length;
  template.insertAdjacentHTML("beforebegin", template.innerHTML.replaceAll("__row__", number));
  return template.previousElementSibling;
}

/** Add the rows that a field needs, if it lies in a list that grows. */
export function makeRoom(form, slot) {
  const [, list, number] = slot.match(/^([^.]+)\.(\d+)/) ?? [];
  const rows = list && form.querySelector(`[data-rows="${CSS.escape(list)}"]`);
  while (rows && rows.querySelectorAll(":scope > .entry").length <= number) addRow(rows);
}
