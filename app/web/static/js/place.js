// Keeping the user's place while the screen changes under them: the caret, open folds, and what a tap will hit.

import { idOf } from "./drafts.js";
import { fieldsOf } from "./fields.js";

const SETTLE_MS = 600;
const BUTTONS = "form[data-action] button:not([type=button])";

/** Let a tap that was meant for what stood there before fall on nothing. */
export const settle = (element) => element.animate({ pointerEvents: ["none", "none"] }, SETTLE_MS);

const foldName = (fold) => `${fold.closest("[id]").getAttribute("id")} ${fold.querySelector("summary")?.textContent}`;
const meaning = (button) => `${idOf(button.form)} ${button.name}=${button.value} ${button.textContent}`;
const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

function buttonsInSight() {
  const sight = new DOMRect(0, 0, innerWidth, innerHeight);
  const all = [...document.querySelectorAll(BUTTONS)].map((button) => ({ button, box: button.getBoundingClientRect() }));
  return all.filter(({ box }) => overlap(box, sight)).map((each) => ({ ...each, meaning: meaning(each.button) }));
}

function noteCaret() {
  const control = document.activeElement;
  const form = control.closest("form[data-action]");
  const slot = form && [...fieldsOf(form)].find(([, field]) => field.control === control)?.[0];
  const { selectionStart, selectionEnd, scrollTop } = control;
  return () => {
    const fresh = slot && !control.isConnected && document.getElementById(idOf(form));
    const twin = fresh && fieldsOf(fresh).get(slot)?.control;
    if (!twin) return;
    twin.focus({ preventScroll: true });
    if (typeof selectionStart === "number") twin.setSelectionRange(selectionStart, selectionEnd);
    twin.scrollTop = scrollTop;
  };
}

/** Call this before the screen changes, and what it returns afterwards. */
export function notePlace() {
  const folds = [...document.querySelectorAll("main details[open]")].filter((fold) => !fold.closest("[inert]"));
  const names = folds.map(foldName);
  const [before, putCaretBack] = [buttonsInSight(), noteCaret()];
  return () => {
    const lost = new Set(names.filter((_, at) => !folds[at].isConnected));
    for (const fold of document.querySelectorAll("main details")) fold.open ||= lost.has(foldName(fold));
    putCaretBack();
    for (const now of buttonsInSight()) {
      if (before.some((was) => was.meaning !== now.meaning && overlap(was.box, now.box))) settle(now.button);
    }
  };
}

/** The toast stands at the foot of the screen, unless it would lie over a control there. */
export function keepToastClear() {
  const toasts = document.getElementById("toasts");
  const toast = toasts.firstElementChild;
  if (!toast || toasts.matches(".aloft")) return;
  const controls = [...document.querySelectorAll("main form :is(button, input, textarea, select)")];
  const box = toast.getBoundingClientRect();
  toasts.classList.toggle("aloft", controls.some((control) => control.checkVisibility?.() !== false && overlap(control.getBoundingClientRect(), box)));
}

addEventListener("scroll", keepToastClear, { passive: true });
