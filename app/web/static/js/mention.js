// Making links in prose: typing @ offers pages, and a name that was typed plainly is offered as a link.

import { post } from "./forms.js";
import { offerOptions } from "./options.js";

const PAUSE_MS = 500;
const HINT = "Type @ to link to a page.";

function link(textarea, label, page, start, end, caret) {
  textarea.setRangeText(`[${label.replace(/[\\`*_[\]]/g, "\\$&")}](${page})`, start, end, caret);
  textarea.dispatchEvent(new Event("input", { bubbles: true }));
}

function offerPages(textarea) {
  const mention = () => textarea.value.slice(0, textarea.selectionStart).match(/(?:^|[\s(“"])@((?:[^@\s][^@\n]{0,39})?)$/)?.[1];
  offerOptions(textarea, {
    first: true,
    address: () => mention() !== undefined && `${textarea.dataset.options}?${new URLSearchParams({ q: mention() })}`,
    choose({ dataset }) {
      if (mention() === undefined) return; // The caret has left it since the list opened.
      const end = textarea.selectionStart;
      link(textarea, dataset.title, dataset.id, end - mention().length - 1, end, "end");
    },
  });
}

function offerLinks(textarea) {
  const offers = Object.assign(document.createElement("p"), { className: "offers", textContent: HINT });
  // It takes its room from the first tap, so that an offer never shifts a button from under a thumb.
  const show = () => offers.isConnected || textarea.closest("label").after(offers);
  textarea.addEventListener("focus", show);
  if (document.activeElement === textarea) show();
  let timer;

  function button(draft, { page, title, text, start }) {
    const made = Object.assign(document.createElement("button"), { type: "button", className: "btn small", textContent: title });
    made.ariaLabel = `Make ${text} a link`;
    const at = [...draft].slice(0, start).join("").length; // The server counts whole characters.
    made.addEventListener("click", () => {
      if (textarea.value.startsWith(text, at)) link(textarea, text, page, at, at + text.length, "preserve");
      made.remove();
      textarea.focus();
    });
    return made;
  }

  async function look() {
    const draft = textarea.value;
    const body = new URLSearchParams({ text: draft, csrf_token: textarea.form.elements.csrf_token.value });
    const names = await post(new URL("unlinked", new URL(textarea.dataset.options, location.href)), body);
    if (names.error || draft !== textarea.value) return;
    offers.replaceChildren(names.length ? "Link to" : HINT, ...names.map((name) => button(draft, name)));
  }

  textarea.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(look, PAUSE_MS);
  });
}

export default function (textarea) {
  offerPages(textarea);
  offerLinks(textarea);
}
