"""A session's story: the prose of its page, the recap's lists aside."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from app.pages import Codec
from app.pages.kinds import recap_headings
from app.pages.prose import merge_prose
from app.pages.telling import POINTS
from app.pages.typed_prose import by_name
from app.pages.whole_prose import open_prose, save_prose
from app.rules.names import fold
from app.rules.refusal import Refusal, Stale
from app.rules.world import World
from wiki_sync.merge import Conflict

_HEADING = re.compile(
    r"^(?P<fence>`{3,}+|~{3,}+).*+(?s:.*?)(?:^(?P=fence)|\Z)|^(?P<marks>#{1,6}) (?P<words>.*+)", re.M
)


class _Part(NamedTuple):
    heading: str
    """Folded. What stands before the first has none."""
    markdown: str


def headings_in(markdown: str) -> list[re.Match[str]]:
    return [found for found in _HEADING.finditer(markdown) if found["marks"]]


def _parts(markdown: str) -> Iterator[_Part]:
    headings = headings_in(markdown)
    starts = [0, *(found.start() for found in headings)]
    names = ["", *(fold(found["words"]) for found in headings)]
    for name, start, end in zip(names, starts, [*starts[1:], None], strict=True):
        if text := markdown[start:end].strip("\n"):
            yield _Part(name, text)


def _is_recap(part: _Part) -> bool:
    return part.heading in map(fold, (*recap_headings(), POINTS))


def recap_heading_in(story: str) -> str:
    headings = (found["words"] for found in headings_in(story))
    return next((words for words in headings if _is_recap(_Part(fold(words), ""))), "")


def story_of(codec: Codec, page_id: str, text: str | None) -> str:
    parts = _parts(open_prose(codec, page_id, text) if text else "")
    return "\n\n".join(part.markdown for part in parts if not _is_recap(part))


def merged(base: str, ours: str, theirs: str) -> str:
    try:
        return merge_prose(base, ours, theirs, "the story")
    except Conflict:
        raise Stale(
            "Somebody else wrote this session's story while you typed. "
            "Yours is still here: publish again to put it in place of theirs."
        ) from None


def with_story(codec: Codec, world: World, page_id: str, text: str, story: str, *, whole: bool) -> str:
    """The page with this story. Unless that is `whole`, the page keeps the sections that it leaves out."""
    if story == story_of(codec, page_id, text):
        return text
    own = {"", *(part.heading for part in _parts(story))}
    others = (part for part in _parts(open_prose(codec, page_id, text)) if part.heading not in own)
    kept = [part.markdown for part in others if _is_recap(part) or not whole]

    try:
        return save_prose(codec, page_id, text, "\n\n".join(filter(None, [story, *kept])), by_name(world))
    except Refusal as refusal:
        refusal.field = "notes"
        raise
