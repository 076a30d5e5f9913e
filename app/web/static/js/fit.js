// Nobody can scroll a TV, so what would not fit on it is drawn smaller until it does.

const STEP = 0.03;
const SMALLEST = 0.4;
const overflows = (box) => box.scrollHeight > box.clientHeight + 1;

const updates = new MutationObserver(fit);

function fit() {
  for (const box of document.querySelectorAll("[data-fit]")) {
    let zoom = 1;
    do box.style.zoom = zoom;
    while (overflows(box) && (zoom -= STEP) > SMALLEST);
  }
  updates.takeRecords(); // Its own changes are no news.
}

export default function () {
  updates.observe(document.querySelector("main"), { subtree: true, childList: true, characterData: true, attributes: true });
  addEventListener("resize", fit);
  fit();
}
