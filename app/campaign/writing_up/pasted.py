"""Notes as they come from elsewhere: with a title of their own, front matter, or Obsidian's comments."""

from typing import NamedTuple

from app.campaign.adopting.vault_notes import Note, plainer
from app.campaign.publishing.story import headings_in
from app.rules.inputs import LINE_LENGTH

_SMALLEST_HEADING = "######"


class Pasted(NamedTuple):
    story: str
    title: str
    date: str


def read(notes: str, title: str, *, published: bool) -> Pasted:
    """A `title` that was given counts before their own. What is `published` is no longer Obsidian's."""
    note = Note.read(notes)
    fields = {name.lower(): value for name, value in note.fields.items() if isinstance(value, str)}
    if not published:
        notes = plainer(note.body if note.fields else notes)
    headings, own = headings_in(notes), fields.get("title", "")
    top = [found for found in headings if found["marks"] == "#"]
    if len(top) == 1 and top[0].start() == 0 and title in ("", words := top[0]["words"].strip("# *")):
        own, notes = words, notes[top[0].end() :].lstrip("\n")
    elif top:  # A page has one heading of the first level.
        starts = [found.start() for found in headings if found["marks"] != _SMALLEST_HEADING]
        notes = "#".join(notes[start:end] for start, end in zip([0, *starts], [*starts, None], strict=True))
    return Pasted(notes, "" if title else " ".join(own.split())[:LINE_LENGTH], fields.get("date", ""))
