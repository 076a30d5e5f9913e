// The interview's answer: ready for typing at each step, and offering the names that the city already has.

import { offerOptions } from "./options.js";

export default function (form) {
  const input = form.querySelector("[data-options]");
  offerOptions(input, {
    address: () => input.value.trim() && `${input.dataset.options}&q=${encodeURIComponent(input.value)}`,
    choose(option) {
      input.value = option.dataset.title;
      form.dispatchEvent(new Event("input"));
    },
  });
  // Skipping gives up a half-typed answer, which would otherwise hold this step on the screen.
  form.querySelector("[data-discard]").addEventListener("click", () => delete form.dataset.dirty);
  if (document.activeElement === document.body) input.focus({ preventScroll: true });
}
