// The write-up. At each pause its draft goes to the server, which answers with what publishing would do.

import { morph, screenIn, shown } from "./morph.js";

const PAUSE_MS = 600;
const RETRY_MS = 5000;
const KEPT_UNSENT = ["notes", "title", "date", "draft", "stamp", "request_id"];
const UNREACHABLE = "Tablekeep could not be reached. What you typed is still here, and is saved once it can be.";

export default function (form) {
  const notice = form.querySelector("[data-refusal]");
  const changes = form.querySelector("#changes");
  const { notes, csrf_token: token } = form.elements;
  const unsentKey = `write-up ${document.body.dataset.seat} ${form.elements.session.value}`;
  let queue = Promise.resolve();
  let timer;
  let unsaved = false;
  let leaving = false;

  const say = (message) => Object.assign(notice, { hidden: !message, textContent: message });

  // What is typed in is never replaced: only the parts that the server works out, and whole rows.
  function show(fresh) {
    for (const row of [...changes.children]) if (!fresh.getElementById(row.id)) row.remove();
    const added = [...fresh.getElementById("changes").children].filter((row) => !document.getElementById(row.id));
    changes.append(...added.map((row) => document.importNode(row, true)));
    for (const part of form.querySelectorAll("[data-live]")) morph(part, fresh.getElementById(part.id));
    token.value = fresh.getElementById(form.id).elements.csrf_token.value;
    shown();
    if (added.length) changes.lastElementChild.querySelector(".entry :is(input:not([type=hidden]), select)")?.focus();
  }

  function pointAt(message) {
    const wrong = [...form.querySelectorAll("[data-wrong]")].find((each) => each.textContent === message);
    say(wrong ? "Not published yet: one thing needs a look." : message);
    wrong?.scrollIntoView({ block: "center" });
    if (wrong) form.elements[wrong.dataset.wrong]?.focus?.({ preventScroll: true });
  }

  async function exchange(verb) {
    if (leaving || (verb === "peek" && unsaved)) return;
    const body = new FormData(form);
    body.set("do", verb);
    if (verb !== "peek") unsaved = false;
    const reply = await fetch(form.getAttribute("action"), { method: "POST", body, headers: { "Tablekeep-Part": "1" } });
    if (reply.status === 204) {
      leaving = true;
      localStorage.removeItem(unsentKey);
      return location.assign(reply.headers.get("Location"));
    }
    const fresh = await screenIn(reply);
    if (!fresh.getElementById(form.id)) throw new Error(fresh.querySelector("main p")?.textContent, { cause: reply });
    if (!unsaved) localStorage.removeItem(unsentKey);
    // The draft has moved on, on another device, and nothing here would be lost.
    if (fresh.querySelector("[data-overtaken]") && !unsaved) return location.reload();
    show(fresh);
    if (verb === "publish") pointAt(fresh.querySelector("[data-refusal]").textContent);
    else if (verb !== "peek" && !form.uploads?.waiting && form.uploads?.giveUp.hidden !== false) say("");
  }

  function send(verb) {
    if (verb !== "peek") clearTimeout(timer);
    return (queue = queue.then(() => exchange(verb)).catch((error) => {
      if (verb === "peek") return;
      unsaved = true;
      say((error.cause && error.message) || UNREACHABLE);
      timer = setTimeout(() => send(""), RETRY_MS);
    }));
  }

  function typed() {
    form.toggleAttribute("data-held", true); // An upload lets go of it when it ends.
    unsaved = true;
    clearTimeout(timer);
    timer = setTimeout(() => send(""), PAUSE_MS);
    try {
      localStorage.setItem(unsentKey, JSON.stringify(Object.fromEntries(KEPT_UNSENT.map((name) => [name, form.elements[name].value]))));
    } catch {
      // The device has no room, and the server will have it in a moment.
    }
  }

  form.addEventListener("input", typed);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const verb = event.submitter?.value ?? "";
    if (verb === "discard" && !confirm("Throw this draft away?")) return;
    if (verb !== "publish") return send(verb);
    if (form.hasAttribute("aria-busy")) return;
    form.setAttribute("aria-busy", "true");
    const unready = await form.uploads?.finished();
    if (unready) say(unready.message);
    else await send(verb);
    if (!leaving) form.removeAttribute("aria-busy");
  });

  // Rewording a line starts from its drafted words, and closing it unchanged puts them away again.
  form.addEventListener("toggle", ({ target }) => {
    if (!target.matches(".reword")) return;
    const words = target.parentElement.nextElementSibling;
    if (target.open) words.value ||= words.placeholder;
    else if (words.value === words.placeholder) words.value = "";
  }, true);

  document.addEventListener("visibilitychange", () => (document.hidden ? unsaved && send("") : send("peek")));
  new MutationObserver(() => send("peek")).observe(document.body, { attributeFilter: ["data-poll"] });

  // Notes that never reached the server come back. They go on the draft that they began from, as if this
  // were still that screen, so that they cannot replace what another device has saved since.
  const unsent = JSON.parse(localStorage.getItem(unsentKey));
  if (unsent && unsent.notes !== notes.value) {
    for (const name of KEPT_UNSENT) form.elements[name].value = unsent[name];
  }
  // On a slow line the typing may also have begun before this script arrived.
  if (notes.value !== notes.defaultValue) notes.dispatchEvent(new Event("input", { bubbles: true }));
}
