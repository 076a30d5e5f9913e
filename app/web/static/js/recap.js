// The form that publishes a recap.

export default function (form) {
  // Preview is an ordinary post to an address of its own, so the script that sends actions must not take it.
  const letThrough = (event) => event.submitter?.hasAttribute("formaction") && event.stopImmediatePropagation();
  form.addEventListener("submit", letThrough, { capture: true });

  // Rewording a line starts from its drafted words, and closing it unchanged puts them away again.
  for (const fold of form.querySelectorAll(".reword")) {
    const words = fold.nextElementSibling;
    fold.addEventListener("toggle", () => {
      if (fold.open) words.value ||= words.placeholder;
      else if (words.value === words.placeholder) words.value = "";
    });
  }
}
