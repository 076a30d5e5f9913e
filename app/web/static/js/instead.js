// A move made instead of answering gives up the half-typed answer, which would keep its question on the screen.

import { dropDraft } from "./drafts.js";

export default function (form) {
  form.addEventListener("submit", () => {
    const answer = form.closest(".panel, li").querySelector("[data-action=answer]");
    dropDraft(answer);
    delete answer.dataset.dirty;
  });
}
