// A list of suggestions under an input, for pointer and keyboard. The server draws the options.

let lists = 0;

/**
 * `address()` gives the URL of the options for what is typed now, or nothing to close the list.
 * `choose(option)` gets the chosen element. With `first`, Enter takes the first option unasked, and so does
 * leaving the input when that option is the only one.
 */
export function offerOptions(input, { address, choose, first = false }) {
  const list = Object.assign(document.createElement("ul"), { id: `options-${++lists}`, className: "options", hidden: true, role: "listbox" });
  list.ariaLabel = "Suggestions";
  input.after(list);
  input.setAttribute("aria-controls", list.id);
  input.ariaAutoComplete = "list";
  if (input.matches("input")) Object.assign(input, { role: "combobox", ariaExpanded: "false", autocomplete: "off" });
  let request;
  let active = -1;

  function select(place) {
    active = place;
    [...list.children].forEach((option, at) => (option.ariaSelected = String(at === place)));
    const option = list.children[place];
    if (option) input.setAttribute("aria-activedescendant", option.id);
    else input.removeAttribute("aria-activedescendant");
    option?.scrollIntoView({ block: "nearest" });
  }

  function fill(html) {
    request?.abort();
    list.innerHTML = html;
    [...list.children].forEach((option, at) => (option.id = `${list.id}-${at}`));
    list.hidden = !list.children.length;
    if (input.role) input.ariaExpanded = String(!list.hidden);
    select(first && input.value ? 0 : -1);
  }

  async function update() {
    request?.abort();
    request = new AbortController();
    const url = address();
    try {
      const reply = url && (await fetch(url, { signal: request.signal }));
      fill(reply?.ok ? await reply.text() : "");
    } catch {
      // Overtaken by the next key, or offline: typing goes on either way.
    }
  }

  function take(option) {
    choose(option);
    fill("");
  }

  input.addEventListener("input", update);
  input.addEventListener("focus", update);
  input.addEventListener("blur", () => (active === 0 && list.children.length === 1 && input.role ? take(list.firstElementChild) : fill("")));
  input.addEventListener("keydown", (event) => {
    const count = list.children.length;
    if (!count || event.isComposing) return;
    if (event.key === "ArrowDown") select((active + 1) % count);
    else if (event.key === "ArrowUp") select((Math.max(active, 0) + count - 1) % count);
    else if (event.key === "Enter" && active >= 0) take(list.children[active]);
    else if (event.key === "Escape") fill("");
    else return;
    event.preventDefault();
  });
  list.addEventListener("mousedown", (event) => event.preventDefault()); // The input keeps the focus.
  list.addEventListener("click", ({ target }) => target.closest("li") && take(target.closest("li")));
  if (document.activeElement === input) update();
}
