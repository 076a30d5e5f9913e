"""Notes as they come from elsewhere: with a title of their own, front matter, or Obsidian's comments."""

import re
from typing import NamedTuple

from app.campaign.adopting.vault_notes import Note, plainer
from app.campaign.publishing.story import headings_in
from app.campaign.writing_up.notes import Notes, key_of
from app.rules.inputs import LINE_LENGTH

_SMALLEST_HEADING = "######"
_UNDERLINED = re.compile(
    r"^(?P<fence>`{3,}+|~{3,}+).*+(?s:.*?)(?:^(?P=fence)|\Z)"
    r"|(?:\A|(?<=\n\n))(?P<words>[^\s#>|].*+)\n(?P<line>=++|-++) *+$",
    re.M,
)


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
    notes = _with_links_below_headings(_UNDERLINED.sub(_marked, notes))
    headings, own = headings_in(notes), fields.get("title", "")
    top = [found for found in headings if found["marks"] == "#"]
    if len(top) == 1 and top[0].start() == 0 and title in ("", words := top[0]["words"].strip("# *")):
        own, notes = words, notes[top[0].end() :].lstrip("\n")
    elif top:  # A page has one heading of the first level.
        starts = [found.start() for found in headings if found["marks"] != _SMALLEST_HEADING]
        notes = "#".join(notes[start:end] for start, end in zip([0, *starts], [*starts, None], strict=True))
    return Pasted(notes, "" if title else " ".join(own.split())[:LINE_LENGTH], fields.get("date", ""))


def _marked(found: re.Match[str]) -> str:
    """An underlined heading, in Markdown's other way of writing one."""
    return found[0] if found["fence"] else f"{'#' if '=' in found['line'] else '##'} {found['words']}"


def _with_links_below_headings(text: str) -> str:
    """A heading holds no link. Its `[[name]]` goes to a mention in the text, or else on a line below it."""
    notes, headings = Notes(text), headings_in(text)
    within = {
        found: [each for each in notes.bracketed if found.start() < each.start < found.end()]
        for found in headings
    }
    linked = {key_of(each.name) for each in {*notes.bracketed}.difference(*within.values())}
    edits: list[tuple[int, int, str]] = []
    for heading, names in within.items():
        below = []
        for each in names:
            edits.append((each.start, each.end, each.label or each.name))
            if (key := key_of(each.name)) not in linked:
                linked.add(key)
                found = notes.span_of(key)
                if found and not any(start < found[1] and found[0] < end for start, end, _ in edits):
                    edits.append((*found, f"[[{each.name}|{text[slice(*found)]}]]"))
                else:
                    below.append(text[each.start : each.end])
        if below:
            edits.append((heading.end(), heading.end(), f"\n\n{', '.join(below)}\n"))
    for start, end, words in sorted(edits, reverse=True):
        text = text[:start] + words + text[end:]
    return text
