// Byzantine's grids: the sums as one types, and quick entry of figures.

const MOST = 5;
const signed = (figure) => (figure > 0 ? `+${figure}` : String(figure || 0));
const sum = (figures) => figures.reduce((total, figure) => total + figure, 0);
const cell = (row, name) => row.closest("form").elements[row.dataset.row + name];

/** A cell's figure: null while it is empty, and NaN if it is no whole number. */
function figure(text) {
  const typed = text.trim().replace(/[−–]/, "-");
  return typed === "" ? null : /^[+-]?\d+$/.test(typed) ? Number(typed) : NaN;
}

/** An input counts as negative, whichever way it was typed. */
function energy(control) {
  const value = figure(control.value);
  return value && control.name.endsWith(".input") ? -Math.abs(value) : value;
}

function inRange(control) {
  const size = energy(control) * (control.name.endsWith(".input") ? -1 : 1);
  return size >= 0 && size <= MOST;
}

function showTotal(form, name, text, tone) {
  const total = form.querySelector(`[data-total="${name}"]`);
  total.querySelector("b").textContent = text;
  total.className = tone(total.dataset);
}

function sumEnergy(form, rows) {
  const nets = rows.map((row) => {
    const cells = [cell(row, "input"), cell(row, "output")];
    for (const control of cells) control.classList.toggle("out-of-range", !inRange(control));
    const net = sum(cells.map((control) => energy(control) || 0));
    const shown = row.querySelector("[data-net]");
    shown.textContent = cells.some((control) => control.value.trim()) ? signed(net) : "";
    shown.className = `net ${net > 0 ? "gives" : net < 0 ? "drains" : "even"}`;
    row.classList.toggle("unexplained", net < Number(row.dataset.explainedTo));
    return net;
  });
  const net = sum(nets);
  const negatives = sum(nets.filter((each) => each < 0));
  const unexplained = rows.filter((row) => row.matches(".unexplained")).length;
  showTotal(form, "net", signed(net), ({ most }) => (net > Number(most) ? "error" : ""));
  showTotal(form, "negatives", negatives, ({ least }) => (negatives < Number(least) ? "error" : ""));
  showTotal(form, "unexplained", unexplained, () => (unexplained ? "warning" : ""));
}

function countUnexplained(form, rows) {
  for (const row of rows) {
    const drain = -Number(row.dataset.net);
    const passion = Number(row.querySelector("[data-rating]:checked")?.dataset.rating ?? 0);
    const owed = figure(cell(row, "obligation")?.value ?? "") ?? (cell(row, "obligation_note")?.value.trim() ? drain : 0);
    row.classList.toggle("unexplained", Math.max(passion, Math.abs(owed) || 0) < drain);
  }
  const count = rows.filter((row) => row.matches(".unexplained")).length;
  showTotal(form, "unexplained", count, () => (count ? "warning" : "good"));
}

function countPoints(points, rows) {
  const left = points.dataset.points - sum(rows.map((row) => Number(cell(row, "rating").value)));
  points.querySelector("b").textContent = Math.abs(left);
  points.querySelector("span").textContent = left < 0 ? "too many" : "left to spend";
  points.className = left < 0 ? "error" : left ? "" : "good";
}

function update(form) {
  const rows = [...form.querySelectorAll("[data-row]")].filter((row) => !cell(row, "remove")?.checked);
  const points = form.querySelector("[data-points]");
  if (points) countPoints(points, rows);
  else if (form.querySelector('[data-total="net"]')) sumEnergy(form, rows);
  else if (form.querySelector("[data-total]")) countUnexplained(form, rows);
}

/** A figure is one digit, so on a touch screen typing it moves on. Enter does so everywhere. */
function speedUpFigures(form) {
  const cells = [...form.querySelectorAll("[data-figure]")];
  cells.forEach((control, at) => {
    const onward = () => (cells[at + 1] ?? form.querySelector(".primary")).focus();
    control.addEventListener("focus", () => control.select());
    control.addEventListener("blur", () => {
      if (control.value.trim() && inRange(control)) control.value = signed(energy(control));
    });
    control.addEventListener("input", ({ data }) => {
      control.removeAttribute("aria-invalid");
      if (/^\d$/.test(data) && inRange(control) && matchMedia("(pointer: coarse)").matches) onward();
    });
    control.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      onward();
    });
  });
}

/** A second tap takes a rating off, where a row may have none. */
function letRatingsGo(form) {
  for (const none of form.querySelectorAll('.scale [value=""]')) {
    const scale = none.closest(".scale");
    let chosen;
    scale.addEventListener("pointerdown", () => (chosen = scale.querySelector(":checked")));
    scale.addEventListener("click", ({ target }) => {
      if (target !== chosen) return;
      chosen = null;
      none.click();
    });
  }
}

/** A grid's refusal follows the screen, so it is the cell at fault that must come into view. */
function showRefusedCells(form) {
  const show = () => form.querySelector("[data-row] [aria-invalid]:focus")?.scrollIntoView({ block: "center" });
  new MutationObserver(show).observe(form, { subtree: true, attributeFilter: ["aria-invalid"] });
}

export default function (form) {
  showRefusedCells(form);
  letRatingsGo(form);
  speedUpFigures(form);
  form.addEventListener("input", () => update(form));
  update(form);
}
