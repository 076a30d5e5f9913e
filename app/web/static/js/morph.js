// Bringing the screen up to date in place. An action's form is replaced like anything else, and gets its draft back.

const watchers = [];

/** Call `setUp` once for each element that matches, now and after every update. */
export function whenShown(selector, setUp) {
  watchers.push({ selector, setUp, seen: new WeakSet() });
  shown();
}

/** Tell the watchers that elements were added. */
export function shown() {
  for (const { selector, setUp, seen } of watchers) {
    for (const element of document.querySelectorAll(selector)) {
      if (seen.has(element)) continue;
      seen.add(element);
      setUp(element);
    }
  }
}

const HELD = "form[data-held], form[aria-busy], form:not([data-action]):has(:is(input, textarea, select):focus)";
const served = new WeakMap();
const identity = (node) => `${node.nodeName}#${node.getAttribute?.("id") ?? ""}`;

// Scripts change forms and modules after they arrive, so these are compared as served and replaced whole.
const WHOLE = "form, [data-module]";
const asServed = (element) => element.outerHTML.replace(/name="(csrf_token|request_id|seen)" value="[^"]*"/g, "");
whenShown(WHOLE, (element) => served.set(element, asServed(element)));

// A form that is no action has no drafts, so it is left alone once it has been typed in.
document.addEventListener("input", ({ target }) => target.closest("form:not([data-action])")?.toggleAttribute("data-held", true));

/** The screen that the server sent in a reply. */
export const screenIn = async (reply) => new DOMParser().parseFromString(await reply.text(), "text/html");

/** Make `old` look like `fresh`, which comes from a newly fetched copy of the screen. */
export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  } else if (old.matches(WHOLE)) {
    if (old.matches(HELD) || old.querySelector(HELD)) return;
    if (served.get(old) !== asServed(fresh)) old.replaceWith(fresh);
    else for (const seen of old.querySelectorAll("[name=seen]")) seen.value = fresh.querySelector("[name=seen]").value;
  } else {
    copyAttributes(old, fresh);
    morphChildren(old, fresh);
  }
}

/** Have the next update replace this form, even if the server sends it unchanged. */
export const expire = (form) => served.delete(form);

function copyAttributes(old, fresh) {
  const names = new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()]);
  names.delete("open"); // A fold stays as the reader left it.
  for (const name of names) {
    const value = fresh.getAttribute(name);
    if (value === null) old.removeAttribute(name);
    else if (value !== old.getAttribute(name)) old.setAttribute(name, value);
  }
}

// Nodes are never moved, since a moved input loses the focus and a phone's keyboard closes.
function morphChildren(old, fresh) {
  const rest = [...old.childNodes];
  const drop = (nodes) => nodes.forEach((node) => node.remove());
  const incoming = [...fresh.childNodes];
  incoming.forEach((child, place) => {
    const at = rest.findIndex((node) => identity(node) === identity(child));
    const stillWanted = (node) => node.getAttribute?.("id") && incoming.slice(place).some((c) => identity(c) === identity(node));
    if (at < 0 || rest.slice(0, at).some(stillWanted)) {
      old.insertBefore(child, rest[0] ?? null);
    } else {
      drop(rest.splice(0, at));
      morph(rest.shift(), child);
    }
  });
  drop(rest);
}
