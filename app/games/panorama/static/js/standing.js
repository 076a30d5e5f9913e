// As a trait and its rating are typed, say who the Expert in it is, and whether this would overtake them.

export default function (note) {
  const entry = note.closest(".entry");
  let request;

  async function update() {
    request?.abort();
    request = new AbortController();
    const trait = note.dataset.name || entry.querySelector("[data-trait]").value;
    const query = new URLSearchParams({ trait, rating: entry.querySelector("[data-rating]").value });
    try {
      const reply = await fetch(`${note.dataset.url}&${query}`, { signal: request.signal });
      if (reply.ok) note.innerHTML = await reply.text();
    } catch {
      // Overtaken by the next key, or offline: typing goes on either way.
    }
  }

  entry.addEventListener("input", update);
  if (entry.querySelector("[data-rating]").value) update();
}
