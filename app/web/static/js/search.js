// The search box: `/` reaches it from anywhere, and pages are offered as one types.

import { offerOptions } from "./options.js";

export default function (form) {
  const input = form.elements.q;
  offerOptions(input, {
    address: () => `${form.dataset.options}?${new URLSearchParams({ q: input.value.slice(0, 200) })}`,
    choose: (option) => location.assign(option.dataset.href),
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input, textarea, select")) return;
    event.preventDefault();
    input.focus();
    input.select();
  });
}
