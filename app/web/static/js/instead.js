// A move made instead of answering gives up the half-typed answer.

import { dropDraft, idOf } from "./drafts.js";

export default function (form) {
  form.addEventListener("sent", () => dropDraft(idOf(form.closest(".panel, li").querySelector("[data-action=answer]"))));
}
