// Leaving a part of a draft by any link saves it on the way.

import { drafts, idOf } from "./drafts.js";

document.addEventListener("click", (event) => {
  const form = document.querySelector('form[data-module~="leaving"]');
  const link = event.target.closest("a[href]:not([data-discard], [target], [href^='#'])");
  const plain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.defaultPrevented);
  if (!form || !link || !plain || link.origin !== location.origin || !drafts.has(idOf(form))) return;
  // What has been refused holds nobody back from the rest of the app. It stays on this device.
  if (!form.querySelector("[data-refusal]").hidden && !link.closest(".guided")) return;
  event.preventDefault();
  const onward = Object.assign(document.createElement("button"), { name: "next", value: link.pathname + link.search, hidden: true });
  form.append(onward);
  form.requestSubmit(onward);
});

export default function () {}
