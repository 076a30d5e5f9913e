// Pictures from the tray or the art set stand in for an upload: tapping one puts it in the picture field.

export default function (choices) {
  const form = choices.closest("form");
  const name = form.querySelector("[data-module=picture] [data-name]");
  const mark = () => choices.querySelectorAll("input").forEach((radio) => (radio.checked = radio.value === name.value));
  choices.addEventListener("input", ({ target }) => (name.value = target.value));
  form.addEventListener("input", mark);
  mark();
}
