"""Changing parts of a page and no other byte."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from wiki_sync.markup.blocks import Span


class Edit(NamedTuple):
    """Put `text` in place of `span`. An empty span inserts."""

    span: Span
    text: str


def apply(text: str, edits: Iterable[Edit]) -> str:
    """Make the edits, whose spans all refer to `text`, with the line ends that the page already uses.

    Insertions at one place keep their order. Edits that overlap are a ValueError.
    """
    line_end = "\r\n" if text.count("\r\n") * 2 > text.count("\n") else "\n"
    parts: list[str] = []
    done = 0
    for (start, end), new in sorted(edits, key=lambda edit: edit.span):
        if not done <= start <= end <= len(text):
            raise ValueError(f"The edit of {start}..{end} overlaps another or lies outside the text.")
        unchanged = new == text[start:end]
        parts += text[done:start], new if unchanged else re.sub(r"\r?\n", line_end, new)
        done = end
    return "".join(parts) + text[done:]
