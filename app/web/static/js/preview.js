// Preview is an ordinary post to an address of its own, so the script that sends actions must not take it.

export default function (form) {
  const letThrough = (event) => event.submitter?.hasAttribute("formaction") && event.stopImmediatePropagation();
  form.addEventListener("submit", letThrough, { capture: true });
}
