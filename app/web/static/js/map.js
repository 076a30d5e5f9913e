// A map under the fingers: pan, pinch and zoom, tap to pin a page, and drag a pin to move it.

import { pinAt, thin } from "./pins.js";

const HOLD = 350; // Milliseconds before a finger lifts a pin. Any sooner it is panning, and pins are everywhere.
const SLIP = 6; // Pixels that a tap may wander.
const CLOSEST = 2; // Screen pixels to one of the picture's.
const views = new Map(); // A live update replaces the map, and must not lose the reader's place.

export default function (map) {
  const frame = map.querySelector(".map-window");
  const chart = map.querySelector(".chart");
  const picture = chart.querySelector("img");
  const pins = [...chart.querySelectorAll(".pin")];
  const asked = new URLSearchParams(location.search).get("pin");
  const known = views.get(map.dataset.map) ?? history.state?.map; // Back from a pin's page is back at the pin.
  const view = known ?? { zoom: 1 };
  views.set(map.dataset.map, view);

  const fitted = () => Math.min(frame.clientWidth, (innerHeight * 0.72 * picture.naturalWidth) / picture.naturalHeight);
  const spot = ({ clientX, clientY }) => {
    const box = chart.getBoundingClientRect();
    const percent = (part, whole) => Math.min(100, Math.max(0, (100 * part) / whole)).toFixed(2);
    return { across: percent(clientX - box.left, box.width), down: percent(clientY - box.top, box.height) };
  };
  const home = (pin) => ({ across: parseFloat(pin.getAttribute("x")), down: parseFloat(pin.getAttribute("y")) });
  const tipOf = (pin) => {
    const [box, { across, down }] = [chart.getBoundingClientRect(), home(pin)];
    return [box.left + (box.width * across) / 100, box.top + (box.height * down) / 100];
  };
  const place = (pin, { across, down }) => (pin.setAttribute("x", `${across}%`), pin.setAttribute("y", `${down}%`));

  const mark = (at) => place(chart.querySelector(".pin.new") ?? chart.querySelector(".pins").appendChild(newPin()), at);

  let settling;
  function draw() {
    chart.style.width = `${fitted() * view.zoom}px`;
    if (!view.whole && chart.clientWidth * devicePixelRatio > picture.naturalWidth && view.zoom > 1) {
      view.whole = Object.assign(new Image(), { src: picture.dataset.whole });
      view.whole.decode().then(() => (picture.src = view.whole.src), () => {});
    }
    clearTimeout(settling);
    settling = setTimeout(thin, 60, chart); // Not for every frame of a pinch.
  }

  /** Zoom, and keep what lies under this point where it is. */
  function zoom(factor, clientX, clientY) {
    const before = chart.getBoundingClientRect();
    const widest = Math.max(4 * fitted(), before.width, CLOSEST * (view.whole?.naturalWidth || picture.naturalWidth));
    view.zoom = Math.min(Math.max(view.zoom * factor, 1), widest / fitted());
    draw();
    const after = chart.getBoundingClientRect();
    const grown = after.width / before.width;
    frame.scrollBy(after.left + (clientX - before.left) * grown - clientX, after.top + (clientY - before.top) * grown - clientY);
  }

  function begin() {
    draw();
    thin(chart);
    const sought = pins.find((pin) => pin.dataset.key === asked);
    sought?.classList.add("sought");
    if (view.tapped && document.querySelector("#pinning[open] [name=across]")?.value) mark(view.tapped);
    if (known) frame.scrollTo(view.left ?? 0, view.top ?? 0);
    else if (sought) {
      zoom(2.5, ...tipOf(sought));
    }
  }
  if (view.whole?.naturalWidth) picture.src = view.whole.src;
  if (picture.complete && picture.naturalWidth) begin();
  else picture.addEventListener("load", begin, { once: true });
  new ResizeObserver(() => picture.naturalWidth && draw()).observe(map);
  frame.addEventListener("scroll", () => Object.assign(view, { left: frame.scrollLeft, top: frame.scrollTop }));
  const remember = () => history.replaceState({ ...history.state, map: { zoom: view.zoom, left: view.left, top: view.top } }, "");

  const buttons = map.querySelector(".map-zoom");
  buttons.hidden = false;
  buttons.addEventListener("click", ({ target }) => {
    const { left, top, width, height } = frame.getBoundingClientRect();
    if (target.dataset.zoom) zoom(Number(target.dataset.zoom), left + width / 2, top + height / 2);
  });
  frame.addEventListener("wheel", (event) => {
    if (view.zoom === 1 && event.deltaY > 0) return; // The page scrolls on.
    event.preventDefault();
    zoom(Math.exp(-event.deltaY / (event.ctrlKey ? 100 : 400)), event.clientX, event.clientY);
  }, { passive: false });

  let spread = 0;
  let held = null;
  frame.addEventListener("touchend", () => (spread = 0));
  frame.addEventListener("touchmove", (event) => {
    const [one, other] = event.touches;
    if (event.cancelable && (other || held?.lifted)) event.preventDefault();
    if (!other) return;
    const now = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
    if (spread) zoom(now / spread, (one.clientX + other.clientX) / 2, (one.clientY + other.clientY) / 2);
    spread = now;
  }, { passive: false });

  const fill = (form, values) => Object.entries(values).forEach(([name, value]) => (form.elements[name].value = value));
  const mover = (pin) => document.querySelector(`#moving [data-action="${pin.matches(".secret") ? "hide-pin" : "pin-page"}"]`);
  let dragged = false;
  frame.addEventListener("dragstart", (event) => event.preventDefault());
  frame.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button) return drop();
    const pin = pinAt(chart, event);
    held = { x: event.clientX, y: event.clientY };
    dragged = false;
    if (!pin || !mover(pin)) return;
    const [x, y] = tipOf(pin);
    Object.assign(held, { pin, home: home(pin), grip: { x: held.x - x, y: held.y - y }, lifted: event.pointerType === "mouse" });
    if (!held.lifted) held.timer = setTimeout(lift, HOLD);
  });
  function lift() {
    held.lifted = true;
    held.pin.classList.add("lifted");
  }
  frame.addEventListener("contextmenu", (event) => held?.pin && event.preventDefault());
  frame.addEventListener("pointermove", (event) => {
    if (!held || !event.isPrimary) return;
    const [dx, dy] = [event.clientX - held.x, event.clientY - held.y];
    if (!dragged && Math.hypot(dx, dy) < SLIP) return;
    dragged = true;
    clearTimeout(held.timer);
    frame.setPointerCapture(event.pointerId);
    if (held.lifted) place(held.pin, (held.at = spot({ clientX: event.clientX - held.grip.x, clientY: event.clientY - held.grip.y })));
    else if (event.pointerType === "mouse") frame.scrollBy(-dx, -dy);
    Object.assign(held, { x: event.clientX, y: event.clientY });
  });
  frame.addEventListener("pointerup", () => {
    if (held?.at) {
      fill(mover(held.pin), { page: held.pin.dataset.key, at: held.pin.dataset.at, ...held.at });
      mover(held.pin).requestSubmit();
    }
    release();
  });
  frame.addEventListener("pointercancel", drop);

  /** A second finger, or the browser, took over: the pin goes back. */
  function drop() {
    if (held?.at) place(held.pin, held.home);
    release();
  }

  function release() {
    clearTimeout(held?.timer);
    held?.pin?.classList.remove("lifted");
    held = null;
  }

  frame.addEventListener("click", (event) => {
    const pinning = document.getElementById("pinning");
    if (dragged && event.detail) return event.preventDefault();
    const pin = event.detail ? pinAt(chart, event) : event.target.closest(".pin");
    if (pin) remember();
    if (pin && pin !== event.target.closest(".pin")) {
      event.preventDefault();
      pin.querySelector("a")?.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
    }
    if (!pinning || pin || !event.target.closest(".chart")) return;
    const form = pinning.querySelector("form");
    mark((view.tapped = spot(event)));
    fill(form, view.tapped);
    form.elements.across.dispatchEvent(new Event("input", { bubbles: true })); // The draft keeps the spot too.
    form.querySelector("[data-spot]").classList.add("tapped");
    pinning.open = true;
    form.querySelector('input[name="page"]').focus();
  });
}

function newPin() {
  const pin = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  pin.setAttribute("class", "pin new");
  pin.innerHTML = '<circle r="7" fill="#c77700" stroke="#fff" stroke-width="2"/>';
  return pin;
}
