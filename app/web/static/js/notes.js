// Telling the user about their drafts: that one came back, what changed under it, and that its form is gone.

import { discard, drafts, dropDraft, idOf, thisScreen } from "./drafts.js";
import { fieldsOf } from "./fields.js";

function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), className && { className });
  element.append(...children);
  return element;
}

function button(text, onclick) {
  return Object.assign(make("button", "btn small", text), { type: "button", onclick });
}

const quote = (text) => make("blockquote", "", text);
const wordsIn = (fields) => fields.filter(({ words, unkept, value }) => words && !unkept && value.trim());
const quoted = ({ label, value }) => make("div", "", make("span", "label", label), quote(value));

function clash(form, slot, { control, served, words, label }) {
  const what = label() ? `“${label()}”` : "this";
  const lead = `Somebody changed ${what} after you began.`;
  const now = words && !served ? " It is now empty." : served && control.type !== "hidden" && control.type !== "checkbox" ? " It now says:" : "";
  const parts = [make("p", "", lead + now), ...(now.endsWith(":") ? [quote(served)] : [])];
  return make("div", "stack tight", ...parts, make("p", "", button("Take theirs instead", () => discard(form, slot))));
}

function notesOn(form, draft) {
  const fields = fieldsOf(form);
  const kept = Object.entries(draft.fields);
  const differing = kept.filter(([slot, { value }]) => fields.has(slot) && value !== fields.get(slot).served);
  const clashing = differing.filter(([slot, { base }]) => base !== fields.get(slot).served);
  const homeless = wordsIn(kept.filter(([slot]) => !fields.has(slot)).map(([, field]) => field));
  const notes = clashing.map(([slot]) => clash(form, slot, fields.get(slot)));
  if (homeless.length) notes.push(make("p", "", "This form no longer has a place for what you typed here:"), ...homeless.map(quoted));
  const urgent = notes.length > 0;
  if (draft.restored && (differing.length || urgent)) {
    notes.unshift(make("p", "spread", make("span", "", "Your unsent draft is restored."), button("Discard it", () => discard(form))));
  }
  return notes.length ? make("div", `notice stack tight draft-note${urgent ? " warning" : ""}`, ...notes) : null;
}

/** Bring the note at the top of a form up to date. */
export function showNotes(form) {
  const draft = drafts.get(idOf(form));
  const [old, fresh] = [form.querySelector(".draft-note"), draft && notesOn(form, draft)];
  if (old?.textContent === fresh?.textContent) return;
  old?.remove();
  if (fresh) form.prepend(Object.assign(fresh, { role: "status" }));
}

async function addNews(line, { address, expected }) {
  try {
    const reply = await fetch(`${address}&seen=${expected.seen}`, { headers: { Accept: "application/json" } });
    line.append(` ${(await reply.json()).news.join(" ")}`);
  } catch {
    // The words are safe either way.
  }
}

function leftOver(id, draft, words) {
  const line = make("p", "", make("strong", "", "What you typed was not sent."), ` “${draft.title}” is no longer on this screen.`);
  const copy = button("Copy", async () => {
    await navigator.clipboard.writeText(words.map(({ value }) => value).join("\n\n"));
    copy.textContent = "Copied";
  });
  copy.hidden = !navigator.clipboard;
  const forget = button("Discard it", () => {
    dropDraft(id);
    showLeftOvers();
  });
  addNews(line, draft);
  draft.restored = true; // Should its form come back, that is no longer the move that it was typed for.
  const note = make("div", "notice warning stack tight draft-note", line, ...words.map(quoted), make("p", "cluster", copy, forget));
  return Object.assign(note, { id: `left-${id}`, role: "status" });
}

const shelf = Object.assign(make("aside", "stack"), { id: "left-overs", ariaLabel: "Unsent words" });
document.getElementById("main").before(shelf);

/** Show the words of every draft that was typed on this screen and has no form here now. Return the new notes. */
export function showLeftOvers() {
  const notes = [...drafts].flatMap(([id, draft]) => {
    const words = wordsIn(Object.values(draft.fields));
    if (draft.screen !== thisScreen() || document.getElementById(id) || !words.length) return [];
    return document.getElementById(`left-${id}`) ?? leftOver(id, draft, words);
  });
  const added = notes.filter((note) => !note.isConnected);
  for (const note of [...shelf.children]) if (!notes.includes(note)) note.remove();
  shelf.append(...added);
  return added;
}

/** A message for which there is no form any more. */
export function say(message) {
  document.getElementById("toasts").replaceChildren(make("div", "toast", message));
}
