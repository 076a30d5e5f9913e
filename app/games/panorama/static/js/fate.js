// The arithmetic of a Fate bid, as it is chosen or typed. The two ways of choosing replace each other.

export default function (form) {
  const output = form.querySelector("output");
  const typed = form.querySelector("[name=points][type=number]");
  form.querySelector("[data-unkept]").addEventListener("input", ({ target }) => {
    if (target === typed) form.querySelectorAll("[name=points]:checked").forEach((chip) => (chip.checked = false));
    else typed.value = "";
    const points = Number(target.value);
    const gain = points * output.dataset.multiplier;
    const sum = `${points} point${points === 1 ? "" : "s"} = +${gain}, which makes ${Number(output.dataset.total) + gain}`;
    output.value = target.value && target.validity.valid ? sum : "";
  });
}
