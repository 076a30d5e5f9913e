// Choosing a page by its picture. The input shows the name, and a second input carries the exact id.

import { offerOptions } from "./options.js";

export default function (field) {
  const [input, id] = field.querySelectorAll("input");
  // The server cannot fill it in: without this script, nothing would empty it when another name is typed.
  id.value ||= id.dataset.id ?? "";
  input.addEventListener("input", () => (id.value = ""));
  input.addEventListener("focus", () => (id.value || input.value === input.defaultValue) && input.select());
  offerOptions(input, {
    first: true,
    address: () => `${field.dataset.options}&${new URLSearchParams(id.value ? { chosen: id.value } : { q: input.value })}`,
    choose(option) {
      [input.value, id.value] = [option.dataset.title, option.dataset.id];
      input.form.dispatchEvent(new Event("input"));
    },
  });
}
