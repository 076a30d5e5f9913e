// The pictures that a form is bringing in. It is not sent before they are in, and never without one that failed.

import { post, showError } from "./forms.js";

class Uploads {
  #queue = Promise.resolve();
  #failures = [];
  waiting = 0;
  /** Of many pictures, one that was seen to fail costs only itself: no other stands in its place. */
  many = false;

  constructor(form) {
    this.form = form;
    this.giveUp = Object.assign(document.createElement("button"), { type: "button", className: "btn small", hidden: true });
    this.giveUp.textContent = "Go on without that picture";
    this.giveUp.addEventListener("click", () => {
      form.querySelectorAll("[data-upload] [type=url]").forEach((input) => (input.value = ""));
      this.forgetFailures();
    });
    form.querySelector("[data-refusal]").after(this.giveUp);
    // While a phone shows its camera roll, an update must not take away the input that waits for the choice.
    form.addEventListener("click", ({ target }) => target.matches("[type=file]") && this.#hold(true));
    for (const end of ["change", "cancel"]) form.addEventListener(end, () => this.#hold(false));
  }

  /** Upload files or addresses, one at a time so that they keep their order. `arrived(name)` gets each. */
  add(address, kind, sources, arrived) {
    if (!this.waiting) this.forgetFailures();
    this.waiting += sources.length;
    this.#changed();
    for (const source of sources) this.#queue = this.#queue.then(() => this.#upload(address, kind, source, arrived));
  }

  /** Resolves to the error that keeps the form from being sent, if there is one. */
  async finished() {
    const known = this.many ? this.#failures.length : 0;
    while (this.waiting) await this.#queue;
    return this.#failures.length > known ? this.#error() : null;
  }

  forgetFailures() {
    if (!this.#failures.length) return;
    this.#failures = [];
    showError(this.form, null);
    this.#changed();
  }

  async #upload(address, kind, source, arrived) {
    const body = new FormData();
    body.set("csrf_token", this.form.elements.csrf_token.value);
    body.set(kind, source);
    const { error, picture } = await post(address, body);
    this.waiting--;
    if (error) {
      this.#failures.push(`${source.name ?? source} was not brought in. ${error.message}`);
      showError(this.form, this.#error());
    } else arrived(picture);
    this.#changed();
  }

  #error() {
    return this.#failures.length ? { message: this.#failures.join(" ") } : null;
  }

  #hold(choosing) {
    this.form.toggleAttribute("data-held", choosing || this.waiting > 0 || this.#failures.length > 0);
  }

  #changed() {
    this.#hold(false);
    this.giveUp.hidden = this.many || !this.#failures.length;
    this.form.dispatchEvent(new Event("input"));
  }
}

export const uploadsOf = (form) => (form.uploads ??= new Uploads(form));

/** Give `receive` the files that are pasted or dropped anywhere, if `field` is the nearest that takes them. */
export function receiveFiles(field, receive) {
  const FIELD = "[data-upload]";
  function handle(event) {
    const files = [...(event.clipboardData ?? event.dataTransfer).files];
    const meant = event.target.closest(FIELD) ?? (event.target.closest("form") ?? document).querySelector(FIELD);
    if (!files.length || meant !== field) return;
    event.preventDefault();
    receive(files);
  }
  document.addEventListener("paste", handle);
  document.addEventListener("drop", handle);
}

document.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
