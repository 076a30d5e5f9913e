// What the ratings typed into a form cost, and what their buyer would have left.

const points = (number) => `${number} ${number === 1 ? "point" : "points"}`;

export default function (note) {
  const form = note.closest("form");
  const { balances, cap_reward, rewarded_cap } = JSON.parse(note.dataset.purse);
  const rule = note.textContent;

  function update() {
    const buyer = form.elements.as?.value ?? note.dataset.seat;
    const has = balances[buyer];
    let [cost, reward] = [0, 0];
    for (const rating of form.querySelectorAll("[data-rating]")) {
      cost += Math.max(0, rating.value - note.dataset.was);
      const capped = rating.closest(".entry").querySelector("[type=checkbox]:checked");
      if (capped && rating.value >= rewarded_cap) reward += cap_reward;
    }
    const limited = typeof has === "number";
    note.classList.toggle("error", limited && cost > has);
    if (!limited) note.textContent = has === null ? `${buyer} has unlimited points.` : rule;
    else if (!cost) note.textContent = `${rule} ${buyer} has ${has}.`;
    else if (cost > has) note.textContent = `This costs ${points(cost)}, and ${buyer} has only ${has}.`;
    else note.textContent = `This costs ${points(cost)}${reward ? ` and the cap earns ${buyer} ${reward}` : ""}, which leaves ${buyer} ${has - cost + reward}.`;
  }

  form.addEventListener("input", update);
  update();
}
