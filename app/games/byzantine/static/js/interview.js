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
  if (document.activeElement === document.body) input.focus({ preventScroll: true });
}
