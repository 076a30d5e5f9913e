// Making links in prose: typing @ or [[ offers pages, and a name that was typed plainly is offered as a link.

import { post } from "./forms.js";
import { put } from "./markdown.js";
import { offerOptions } from "./options.js";

const PAUSE_MS = 500;
const HINT = "Type @ or [[ to link to a page.";
const MENTION = /(?:(?<=^|[\s(“"*_~])@|\[\[)((?:[^@\s\[\]][^@\n\[\]]{0,39})?)$/;

const link = (label, page) => `[${label.replace(/[\\`*_[\]]/g, "\\$&")}](${page})`;

/** How far below the top of its label the caret's line ends. A copy of the words before it is measured. */
function caretDepth(textarea) {
  const [copy, style] = [document.createElement("div"), getComputedStyle(textarea)];
  Object.assign(copy.style, { position: "absolute", width: `${textarea.clientWidth}px`, font: style.font, padding: style.padding, whiteSpace: "pre-wrap", overflowWrap: "break-word" });
  copy.textContent = textarea.value.slice(0, textarea.selectionStart);
  textarea.before(copy);
  const depth = Math.min(copy.offsetHeight - textarea.scrollTop, textarea.offsetHeight);
  copy.remove();
  return textarea.offsetTop + depth;
}

function offerPages(textarea) {
  const mention = () => textarea.value.slice(Math.max(textarea.selectionStart - 50, 0), textarea.selectionStart).match(MENTION);
  offerOptions(textarea, {
    first: true,
    address() {
      if (!mention()) return null;
      textarea.parentElement.style.setProperty("--caret", `${caretDepth(textarea)}px`);
      return `${textarea.dataset.options}?${new URLSearchParams({ q: mention()[1] })}`;
    },
    choose({ dataset }) {
      if (!mention()) return; // The caret has left it since the list opened.
      const end = textarea.selectionStart;
      put(textarea, link(dataset.title, dataset.id), end - mention()[0].length, end + (textarea.value.startsWith("]]", end) ? 2 : 0));
    },
  });
}

function offerLinks(textarea) {
  const offers = Object.assign(document.createElement("p"), { className: "offers", textContent: HINT });
  // It takes its room from the first tap, so that an offer never shifts a button from under a thumb.
  const show = () => offers.isConnected || (textarea.closest(".editor")?.querySelector(".toolbar") ?? textarea.closest("label")).after(offers);
  textarea.addEventListener("focus", show);
  if (document.activeElement === textarea) show();
  let timer;

  function button(draft, { page, title, text, start }) {
    const made = Object.assign(document.createElement("button"), { type: "button", className: "btn small", textContent: title });
    made.ariaLabel = `Make ${text} a link`;
    const at = [...draft].slice(0, start).join("").length; // The server counts whole characters.
    made.addEventListener("click", () => {
      if (textarea.value.startsWith(text, at)) {
        textarea.setRangeText(link(text, page), at, at + text.length, "preserve");
        textarea.dispatchEvent(new Event("input", { bubbles: true }));
      }
      made.remove();
      textarea.focus();
    });
    return made;
  }

  async function look() {
    const draft = textarea.value;
    const text = draft.replace(/\[\[[^\[\]\n]*(\]\])?/g, (named) => "\n".repeat([...named].length)); // These are links already.
    const body = new URLSearchParams({ text, csrf_token: textarea.form.elements.csrf_token.value });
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
