"""What changed between two texts, as a reader would mark it: words struck out, and words put in."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import islice

from app.rules.record import Page

Marked = list[dict[str, str]]
"""A passage's pieces: each has its `words`, and the `mark` `del`, `ins` or none."""
_WORDS = re.compile(r"\w+|\s+|.")
_LINK = re.compile(r"(!?)\[((?:\\.|[^\[\]\\])*+)\]\([^()\s]*+\)")
_MARKS = re.compile(r"\\([^\w\s])|\*\*|~~|^[|: -]+\|$", re.M)
_MOST_COMPARED = 3000
_MOST_PASSAGES = 30
_CONTEXT = 24
_ALIKE = 0.5


def readable(page: Page | None) -> str:
    """A page's prose, without the addresses of its links or the louder of its marks."""
    parts = [page.description, *(f"{each.heading}\n{each.text}" for each in page.sections)] if page else []
    return _MARKS.sub(r"\1", _LINK.sub(lambda link: "(a picture)" if link[1] else link[2], "\n".join(parts)))


def differences(before: str, after: str) -> list[Marked]:
    """The passages that differ."""
    old, new = ([line.rstrip() for line in text.splitlines() if line.strip()] for text in (before, after))
    passages = (
        list(_marked("\n".join(old[start:end]), "\n".join(new[new_start:new_end])))
        for tag, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes()
        if tag != "equal"
    )
    return list(islice(passages, _MOST_PASSAGES))


def _marked(before: str, after: str) -> Iterator[dict[str, str]]:
    old, new = _WORDS.findall(before), _WORDS.findall(after)
    matcher = SequenceMatcher(str.isspace, old, new) if len(old) + len(new) < _MOST_COMPARED else None
    # A passage that was written afresh reads better whole than picked apart.
    if not matcher or matcher.ratio() < _ALIKE:
        yield from _exchanged(before + "\n" if before and after else before, after)
        return
    for tag, start, end, new_start, new_end in matcher.get_opcodes():
        words = old[start:end]
        if tag != "equal":
            yield from _exchanged("".join(words), "".join(new[new_start:new_end]))
            continue
        if len(words) > 3 * _CONTEXT:
            words = [*(words[:_CONTEXT] if start else []), " … ", *(words[-_CONTEXT:] if old[end:] else [])]
        yield {"mark": "", "words": "".join(words)}


def _exchanged(old: str, new: str) -> list[dict[str, str]]:
    return [{"mark": mark, "words": words} for mark, words in (("del", old), ("ins", new)) if words]
