// Choosing a page by its picture. The input shows the name, and a second input carries the exact id.

import { offerOptions } from "./options.js";

export default function (field) {
  const [input, id] = field.querySelectorAll("input");
  input.addEventListener("input", () => (id.value = ""));
  offerOptions(input, {
    first: true,
    address: () => `${field.dataset.options}&q=${encodeURIComponent(id.value ? "" : input.value)}`,
    choose(option) {
      [input.value, id.value] = [option.dataset.title, option.dataset.id];
      input.form.dispatchEvent(new Event("input"));
    },
  });
}
