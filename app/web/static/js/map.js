// A map under the fingers: pan, pinch and zoom, tap to pin a page, and drag a pin to move it.

const SLIP = 6; // Pixels that a tap may wander.
const CLOSEST = 2; // Screen pixels to one of the picture's.
const views = new Map(); // A live update replaces the map, and must not lose the reader's place.

export default function (map) {
  const frame = map.querySelector(".map-window");
  const chart = map.querySelector(".chart");
  const picture = chart.querySelector("img");
  const pins = [...chart.querySelectorAll(".pin")];
  const known = views.get(map.dataset.map);
  const view = known ?? { zoom: 1 };
  views.set(map.dataset.map, view);

  const fitted = () => Math.min(frame.clientWidth, (innerHeight * 0.72 * picture.naturalWidth) / picture.naturalHeight);
  const spot = ({ clientX, clientY }) => {
    const box = chart.getBoundingClientRect();
    const percent = (part, whole) => Math.min(100, Math.max(0, (100 * part) / whole)).toFixed(2);
    return { across: percent(clientX - box.left, box.width), down: percent(clientY - box.top, box.height) };
  };
  const place = (pin, { across, down }) => (pin.setAttribute("x", `${across}%`), pin.setAttribute("y", `${down}%`));

  /** Names that would overlap give way to those before them, until there is room. */
  function thinLabels() {
    const boxes = pins.map((pin) => pin.querySelector("text").getBoundingClientRect());
    const kept = [];
    boxes.forEach((box, at) => {
      const hit = kept.some((each) => box.left < each.right && each.left < box.right && box.top < each.bottom && each.top < box.bottom);
      pins[at].classList.toggle("crowded", hit);
      if (!hit) kept.push(box);
    });
  }

  function draw() {
    chart.style.width = `${fitted() * view.zoom}px`;
    if (!view.whole && chart.clientWidth * devicePixelRatio > picture.naturalWidth && view.zoom > 1) {
      view.whole = Object.assign(new Image(), { src: picture.dataset.whole });
      view.whole.decode().then(() => (picture.src = view.whole.src), () => {});
    }
    thinLabels();
  }

  /** Zoom, and keep what lies under this point where it is. */
  function zoom(factor, clientX, clientY) {
    const before = chart.getBoundingClientRect();
    const widest = Math.max(4 * fitted(), CLOSEST * (view.whole?.naturalWidth || picture.naturalWidth));
    view.zoom = Math.min(Math.max(view.zoom * factor, 1), widest / fitted());
    draw();
    const after = chart.getBoundingClientRect();
    const grown = after.width / before.width;
    frame.scrollBy(after.left + (clientX - before.left) * grown - clientX, after.top + (clientY - before.top) * grown - clientY);
  }

  function begin() {
    draw();
    const sought = pins.find((pin) => pin.dataset.key === new URLSearchParams(location.search).get("pin"));
    sought?.classList.add("sought");
    if (known) frame.scrollTo(view.left ?? 0, view.top ?? 0);
    else if (sought) {
      const { left, width, bottom } = sought.querySelector("path").getBoundingClientRect();
      zoom(2.5, left + width / 2, bottom);
    }
  }
  if (view.whole?.naturalWidth) picture.src = view.whole.src;
  if (picture.complete && picture.naturalWidth) begin();
  else picture.addEventListener("load", begin, { once: true });
  new ResizeObserver(() => picture.naturalWidth && draw()).observe(map);
  frame.addEventListener("scroll", () => Object.assign(view, { left: frame.scrollLeft, top: frame.scrollTop }));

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
    if (event.cancelable && (other || held?.pin)) event.preventDefault();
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
    const pin = event.target.closest(".pin");
    const tip = pin?.querySelector("path").getBoundingClientRect();
    const grip = pin && { x: event.clientX - tip.left - tip.width / 2, y: event.clientY - tip.bottom };
    held = { pin: pin && mover(pin) ? pin : null, grip, x: event.clientX, y: event.clientY };
    if (pin) held.home = { across: parseFloat(pin.getAttribute("x")), down: parseFloat(pin.getAttribute("y")) };
    dragged = false;
  });
  frame.addEventListener("pointermove", (event) => {
    if (!held || !event.isPrimary) return;
    const [dx, dy] = [event.clientX - held.x, event.clientY - held.y];
    if (!dragged && Math.hypot(dx, dy) < SLIP) return;
    dragged = true;
    frame.setPointerCapture(event.pointerId);
    if (held.pin) place(held.pin, (held.at = spot({ clientX: event.clientX - held.grip.x, clientY: event.clientY - held.grip.y })));
    else if (event.pointerType === "mouse") frame.scrollBy(-dx, -dy);
    Object.assign(held, { x: event.clientX, y: event.clientY });
  });
  frame.addEventListener("pointerup", () => {
    if (held?.at) {
      fill(mover(held.pin), { page: held.pin.dataset.key, ...held.at });
      mover(held.pin).requestSubmit();
    }
    held = null;
  });
  frame.addEventListener("pointercancel", drop);

  /** A second finger, or the browser, took over: the pin goes back. */
  function drop() {
    if (held?.at) place(held.pin, held.home);
    held = null;
  }

  frame.addEventListener("click", (event) => {
    const pinning = document.getElementById("pinning");
    if (dragged) return event.preventDefault();
    if (!pinning || event.target.closest(".pin") || !event.target.closest(".chart")) return;
    const form = pinning.querySelector("form");
    const mark = chart.querySelector(".pin.new") ?? chart.querySelector(".pins").appendChild(newPin());
    place(mark, spot(event));
    fill(form, spot(event));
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
