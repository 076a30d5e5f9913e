// A button that copies the input beside it. Browsers offer the clipboard only over HTTPS or on this computer.

export default function (field) {
  const [input, button] = field.querySelectorAll("input, button");
  input.addEventListener("focus", () => input.select());
  button.hidden = !navigator.clipboard;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(input.value);
    button.textContent = "Copied";
  });
}
