// Testing a wiki's account without leaving the screen, since the server never sends a password back.

import { morph, screenIn } from "./morph.js";

export default function (form) {
  let inPlace = true;
  form.addEventListener("submit", async (event) => {
    if (!inPlace || event.submitter?.name !== "test") return;
    event.preventDefault();
    form.setAttribute("aria-busy", "true");
    try {
      const reply = await fetch(form.action, { method: "POST", body: new FormData(form, event.submitter) });
      const fresh = await screenIn(reply);
      morph(document.getElementById("outcome"), fresh.getElementById("outcome"));
      document.getElementById("outcome").scrollIntoView({ block: "nearest" });
    } catch {
      // The reply was no test's outcome. An ordinary post shows whatever the server has to say.
      inPlace = false;
      form.requestSubmit(event.submitter);
    } finally {
      form.removeAttribute("aria-busy");
    }
  });
}
