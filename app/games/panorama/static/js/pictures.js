// Many pictures at once. Each is uploaded as it comes, and gets a row of the form that carries its name.

import { addRow, post, showError } from "./forms.js";

export default function (field) {
  const form = field.closest("form");
  const [file, address, rows, status] = ["[type=file]", "[type=url]", "[data-rows]", "[role=status]"].map((s) => field.querySelector(s));
  const forAll = [...form.querySelectorAll("[data-for-all]")];
  const nameOf = (row) => row.querySelector("[data-name]");
  const chosen = () => [...rows.querySelectorAll(".entry")].filter((row) => nameOf(row).value);
  const changed = () => form.dispatchEvent(new Event("input"));
  let waiting = 0;

  function show() {
    for (const row of rows.querySelectorAll(".entry")) {
      const name = nameOf(row).value;
      row.hidden = !name;
      if (name) row.querySelector("img").src = field.dataset.preview.replace("__name__", encodeURIComponent(name));
    }
    status.textContent = waiting ? `Bringing them in: ${waiting} to go…` : "Choose, drop or paste as many pictures as you like";
  }

  function add(picture) {
    if (chosen().some((row) => nameOf(row).value === picture)) return;
    const row = addRow(rows);
    nameOf(row).value = picture;
    for (const shared of forAll) row.querySelector(`[data-part=${shared.dataset.forAll}]`).value = shared.value;
  }

  // One at a time, so that they keep their order and the table's other moves are not held up.
  async function upload(kind, sources) {
    const failures = [];
    for (const source of sources) {
      const body = new FormData();
      body.set("csrf_token", form.elements.csrf_token.value);
      body.set(kind, source);
      const { error, picture } = await post(field.dataset.upload, body);
      if (error) failures.push(`${source.name ?? source}: ${error.message}`);
      else add(picture);
      waiting--;
      changed();
    }
    showError(form, failures.length ? { message: failures.join(" ") } : null);
    if (kind === "url" && !failures.length) address.value = "";
  }

  function start(kind, sources) {
    waiting += sources.length;
    changed();
    form.uploading = Promise.resolve(form.uploading).then(() => upload(kind, sources));
  }

  function receive(event) {
    const files = [...(event.clipboardData ?? event.dataTransfer).files];
    if (!files.length || !field.isConnected) return;
    event.preventDefault();
    start("file", files);
  }

  // These inputs carry a single picture when there are no scripts. Here the rows do it.
  for (const input of [file, address, ...forAll]) input.removeAttribute("name");
  file.multiple = true;
  file.addEventListener("change", () => {
    start("file", [...file.files]);
    file.value = "";
  });
  address.addEventListener("change", () => address.value.trim() && start("url", [address.value.trim()]));
  document.addEventListener("paste", receive);
  document.addEventListener("drop", receive);
  document.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());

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
