// The interview's answer: ready for typing at each step, and offering the names that the city already has.

import { offerOptions } from "./options.js";

export default function (form) {
  const input = form.querySelector("[data-options]");
  offerOptions(input, {
    address: () => input.value.trim() && `${input.dataset.options}&q=${encodeURIComponent(input.value)}`,
    choose(option) {
      input.value = option.dataset.title;
      form.elements.namesake.value = "same";
      form.dispatchEvent(new Event("input"));
    },
  });
  // What was said of one name does not hold for the next.
  input.addEventListener("input", () => form.elements.namesake.forEach((choice) => (choice.checked = false)));
  form.addEventListener("change", ({ target }) => {
    if (target.name !== "instead_of") return;
    for (const carried of document.querySelectorAll("[type=hidden][name=instead_of]")) carried.value = target.value;
  });
  if (document.activeElement === document.body) input.focus({ preventScroll: true });
}
