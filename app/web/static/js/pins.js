// Many pins on one map: which of them a finger means, and which names there is room for.

const ROOMY = 25_000; // Square pixels of map for each pin, below which the table screen draws them no larger.
const DENSE = 4_000; // And below which they are drawn small.

const pinsOf = (chart) => [...chart.querySelectorAll(".pin:not(.new)")];
const boxOf = (pin, part) => pin.querySelector(part).getBoundingClientRect();
const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** A name gives way to every pin, and to the names before it, until there is room. */
export function thin(chart) {
  const pins = pinsOf(chart);
  const room = (chart.clientWidth * chart.clientHeight) / pins.length;
  chart.classList.toggle("many", room < ROOMY);
  chart.classList.toggle("dense", room < DENSE);
  const [taken, names] = ["path", "text"].map((part) => pins.map((pin) => boxOf(pin, part)));
  names.forEach((name, at) => {
    const hit = taken.some((each, whose) => whose !== at && overlap(name, each));
    pins[at].classList.toggle("crowded", hit);
    if (!hit) taken.push(name);
  });
}

/** The unseen rim that makes a pin easy to hit may lie over its neighbour, so the nearest head counts. */
export function pinAt(chart, { target, clientX, clientY }) {
  if (!target.closest(".mark")) return target.closest(".pin");
  const far = (pin) => {
    const { left, top, width, height } = boxOf(pin, ".eye");
    return Math.hypot(left + width / 2 - clientX, top + height / 2 - clientY);
  };
  return pinsOf(chart).reduce((nearest, pin) => (far(pin) < far(nearest) ? pin : nearest), target.closest(".pin"));
}

/** The table screen's map, which nobody touches. */
export default function (stage) {
  const chart = stage.querySelector(".chart");
  new ResizeObserver(() => thin(chart)).observe(chart);
}
