// A picture is uploaded as soon as it is chosen, dropped or pasted, and the form then carries only its name.

import { receiveFiles, uploadsOf } from "./uploads.js";

export default function (field) {
  const form = field.closest("form");
  const uploads = uploadsOf(form);
  const [name, file, address] = ["[data-name]", "[type=file]", "[type=url]"].map((s) => field.querySelector(s));
  const preview = field.querySelector(".drop img");
  const caption = field.querySelector(".drop span");
  const remove = field.querySelector("[data-remove]");
  let shown = name.value;

  function show() {
    if (name.value !== shown) {
      shown = name.value;
      uploads.forgetFailures(); // Another picture has taken the place of the one that failed.
    }
    preview.hidden = !name.value;
    if (remove) remove.hidden = !name.value;
    if (name.value) preview.src = field.dataset.preview.replace("__name__", encodeURIComponent(name.value));
    const invitation = name.value ? "Choose another" : "Choose, drop or paste a picture";
    caption.textContent = uploads.waiting ? "Bringing the picture in…" : invitation;
  }

  function start(kind, source) {
    if (source) uploads.add(field.dataset.upload, kind, [source], (picture) => ([name.value, address.value] = [picture, ""]));
  }

  function takeFile() {
    start("file", file.files[0]);
    file.value = "";
  }

  file.addEventListener("change", takeFile);
  address.addEventListener("change", () => start("url", address.value.trim()));
  remove?.addEventListener("click", () => {
    name.value = "";
    form.dispatchEvent(new Event("input"));
  });
  receiveFiles(field, ([brought]) => start("file", brought));
  form.addEventListener("input", show);
  takeFile(); // On a slow connection it may have been chosen before this script came.
  show();
}
