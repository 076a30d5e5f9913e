// Typing a trait offers the names that the table already uses, so that one trait keeps one spelling.

import { offerOptions } from "./options.js";

export default function (field) {
  const input = field.querySelector("input");
  offerOptions(input, {
    address: () => input.value.trim() && `${field.dataset.options}?q=${encodeURIComponent(input.value)}`,
    choose(option) {
      input.value = option.dataset.title;
      input.dispatchEvent(new Event("input", { bubbles: true }));
      input.closest(".entry")?.querySelector("[data-rating]").focus();
    },
  });
}
