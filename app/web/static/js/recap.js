// The form that publishes a recap.

export default function (form) {
  // Rewording a line starts from its drafted words, and closing it unchanged puts them away again.
  for (const fold of form.querySelectorAll(".reword")) {
    const words = fold.nextElementSibling;
    fold.addEventListener("toggle", () => {
      if (fold.open) words.value ||= words.placeholder;
      else if (words.value === words.placeholder) words.value = "";
    });
  }
}
