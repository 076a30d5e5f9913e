// Many pictures at once. Each is uploaded as it comes, and gets a row of the form that carries its name.

import { addRow } from "./fields.js";
import { receiveFiles, uploadsOf } from "./uploads.js";

export default function (field) {
  const form = field.closest("form");
  const [file, address, rows, status] = ["[type=file]", "[type=url]", "[data-rows]", "[role=status]"].map((s) => field.querySelector(s));
  const forAll = [...form.querySelectorAll("[data-for-all]")];
  const nameOf = (row) => row.querySelector("[data-name]");
  const chosen = () => [...rows.querySelectorAll(".entry")].filter((row) => nameOf(row).value);
  const changed = () => form.dispatchEvent(new Event("input"));
  const uploads = Object.assign(uploadsOf(form), { many: true });

  function show() {
    for (const row of rows.querySelectorAll(".entry")) {
      const name = nameOf(row).value;
      row.hidden = !name;
      if (name) row.querySelector("img").src = field.dataset.preview.replace("__name__", encodeURIComponent(name));
    }
    status.textContent = uploads.waiting ? `Bringing them in: ${uploads.waiting} to go…` : "Choose, drop or paste as many pictures as you like";
  }

  function add(picture) {
    if (chosen().some((row) => nameOf(row).value === picture)) return;
    const row = addRow(rows);
    nameOf(row).value = picture;
    for (const shared of forAll) row.querySelector(`[data-part=${shared.dataset.forAll}]`).value = shared.value;
  }

  function start(kind, sources) {
    uploads.add(field.dataset.upload, kind, sources, (picture) => {
      add(picture);
      if (kind === "url") address.value = "";
    });
  }

  // These inputs carry a single picture when there are no scripts. Here the rows do it.
  form.addEventListener("formdata", ({ formData }) => [file, address, ...forAll].forEach(({ name }) => formData.delete(name)));
  file.multiple = true;
  file.addEventListener("change", () => {
    start("file", [...file.files]);
    file.value = "";
  });
  address.addEventListener("change", () => address.value.trim() && start("url", [address.value.trim()]));
  receiveFiles(field, (files) => start("file", files));

  for (const shared of forAll) {
    let before = shared.value;
    shared.addEventListener("input", () => {
      for (const row of chosen()) {
        const own = row.querySelector(`[data-part=${shared.dataset.forAll}]`);
        if (own.value === before || !own.value) own.value = shared.value;
      }
      before = shared.value;
    });
  }
  rows.addEventListener("click", ({ target }) => {
    if (!target.closest("button")) return;
    target.closest(".entry").querySelectorAll("input").forEach((input) => (input.value = ""));
    changed();
  });
  form.addEventListener("input", show);
  show();
}
