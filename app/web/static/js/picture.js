// A picture is uploaded as soon as it is chosen, dropped or pasted, and the form then carries only its name.

import { post, showError } from "./forms.js";

const FIELD = "[data-module=picture]";

export default function (field) {
  const form = field.closest("form");
  const [name, file, address] = ["[data-name]", "[type=file]", "[type=url]"].map((s) => field.querySelector(s));
  const preview = field.querySelector(".drop img");
  const caption = field.querySelector(".drop span");

  function show() {
    preview.hidden = !name.value;
    if (name.value) preview.src = field.dataset.preview.replace("__name__", encodeURIComponent(name.value));
    caption.textContent = name.value ? "Choose another" : "Choose, drop or paste a picture";
  }

  async function upload(kind, source) {
    const body = new FormData();
    body.set("csrf_token", form.elements.csrf_token.value);
    body.set(kind, source);
    caption.textContent = "Bringing the picture in…";
    const { error, picture } = await post(field.dataset.upload, body);
    showError(form, error);
    file.value = "";
    if (picture) [name.value, address.value] = [picture, ""];
    form.dispatchEvent(new Event("input"));
  }

  const start = (kind, source) => source && (form.uploading = Promise.all([form.uploading, upload(kind, source)]));
  file.addEventListener("change", () => start("file", file.files[0]));
  address.addEventListener("change", () => start("url", address.value.trim()));

  function receive(event) {
    const [brought] = (event.clipboardData ?? event.dataTransfer).files;
    const meant = event.target.closest(FIELD) ?? (event.target.closest("form") ?? document).querySelector(FIELD);
    if (!brought || meant !== field) return;
    event.preventDefault();
    start("file", brought);
  }

  document.addEventListener("paste", receive);
  document.addEventListener("drop", receive);
  document.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  form.addEventListener("input", show);
  show();
}
