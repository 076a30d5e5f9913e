"""A page's own text. What somebody typed in a piece, or right below it, moves to the page's Notes."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from difflib import SequenceMatcher, get_close_matches

from wiki_sync.derived.marks import HEADING, HEADING_LINE, MARK, intact

_NOTES = {"dokuwiki": "===== Notes =====", "mediawiki": "== Notes =="}
_ANY_HEADING = re.compile(r"\s*={1,6}[^=].*=\s*")
_NOTES_HEADING = re.compile(r"\s*=+\s*Notes\s*=+\s*", re.I)
_LABEL = re.compile(r"(?:\*\*|''')([^\[*']+?):?(?:\*\*|''')|\[\[(?:[^\[\]|]*\|)?([^\[\]|]+)\]\]")
"""What is in bold, or a link's label."""
_FILING = re.compile(r"(?:\s|\[\[[^\[\]|:]+:[^\[\]|:]+\]\]|\{\{tag>[^{}]*\}\})*")
"""Categories and tags, which people put last and which show nothing there."""
_TOKEN = re.compile(r"\[\[.*?\]\]|\{\{.*?\}\}|</?nowiki>|\w+|\S")
_WORD = re.compile(r"[^\W_]|[?\u2600-\U0010ffff]")
"""A question mark or an emoji says something too."""
_ALIKE = 0.5

Earlier = Callable[[], Iterable[str]]
"""The page's texts as Tablekeep saved them, the newest first. It is asked only about a damaged piece."""


def has_foot(text: str) -> bool:
    """Whether its heading or its last line is there, by either of which `own_text` knows it."""
    return HEADING in text or bool(MARK.search(text.rstrip().rpartition("\n")[2]))


def own_text(
    text: str, dialect: str, earlier: Earlier = tuple, *, is_index: bool = False, had_foot: bool = False
) -> str:
    """A damaged piece whose earlier form is not to be had stays whole, so that no word is lost.

    An index's piece has no heading to be known by, so it is looked for whenever its mark is missing. So is
    the foot of a page that probably `had_foot`.
    """
    is_footless = had_foot and not has_foot(text)
    if "tablekeep-" not in text and HEADING not in text and not (is_index or is_footless):
        return text
    lines = text.split("\n")
    pieces = intact(lines)
    headed = any(HEADING_LINE.match(lines[piece.start]) for piece in pieces)
    lines, typed = _without(lines, pieces)
    rest = "\n".join(lines)
    marks = {found[0] for found in MARK.finditer(rest)}
    if marks:
        saved = _as_saved(earlier(), marks, headed)
    elif (is_index and not pieces) or (not headed and HEADING_LINE.search(rest)):
        saved = _unmarked(rest, next(iter(earlier()), ""), is_index)
    else:
        saved = []
        if is_footless:
            lines = _without_leftovers(lines, next(iter(earlier()), "").split("\n"))
    if saved:
        lines, among = _repaired(lines, saved)
        lines, below = _without(lines, intact(lines))
        typed += [*among, *below]
    words = "\n".join(typed).strip("\r\n").rstrip()
    body = _with_note(lines, words, dialect) if words else "\n".join(lines).rstrip()
    return body + text[len(text.rstrip()) :] if body else "\n"


def _with_note(lines: list[str], words: str, dialect: str) -> str:
    """At the end of the page's Notes. Words that bring a heading of their own need none."""
    headings = [number for number, line in enumerate(lines) if _ANY_HEADING.fullmatch(line)]
    notes = [number for number in headings if _NOTES_HEADING.fullmatch(lines[number])]
    is_headed = _ANY_HEADING.fullmatch(words.partition("\n")[0])
    end = next((number for number in headings if notes and not is_headed and number > notes[-1]), len(lines))
    heading = "" if notes or is_headed else _NOTES[dialect]
    parts = "\n".join(lines[:end]), heading, words, "\n".join(lines[end:])
    return "\n\n".join(filter(None, map(str.rstrip, parts)))


def _without(lines: list[str], pieces: Sequence[range]) -> tuple[list[str], list[str]]:
    """The other lines, and apart from them those that stand under a piece's heading."""
    kept: list[str] = []
    typed: list[str] = []
    at = 0
    for piece in pieces:
        kept += lines[at : piece.start]
        at = piece.stop + (piece.stop < len(lines) and not lines[piece.stop].strip())
        if HEADING_LINE.match(lines[piece.start]):
            end = next((n for n in range(at, len(lines)) if _ANY_HEADING.fullmatch(lines[n])), len(lines))
            if not _FILING.fullmatch("\n".join(lines[at:end])):
                typed, at = [*typed, *lines[at:end]], end
    return kept + lines[at:], typed


def _said(saved: list[str]) -> set[str]:
    """The derived lines that are ours wherever they stand. A table's frame may be anybody's."""
    pieces = intact(saved)
    lines = {saved[number].rstrip() for piece in pieces for number in piece}
    lines -= {line.rstrip() for line in _without(saved, pieces)[0]}
    return {line for line in lines if _WORD.search(line) and not line.startswith("{|")}


def _without_leftovers(lines: list[str], saved: list[str]) -> list[str]:
    """Of a foot that lost both its ends. Only whole lines go, since anything else may be the page's own."""
    derived, said = {number for piece in intact(saved) for number in piece}, _said(saved)
    left = {number for number, line in enumerate(lines) if line.rstrip() in said}
    for was, now, size in SequenceMatcher(None, saved, lines, False).get_matching_blocks() if left else ():
        if (run := {now + n for n in range(size) if was + n in derived}) & left:
            left |= run
    return [line for number, line in enumerate(lines) if number not in left]


def _as_saved(texts: Iterable[str], marks: set[str], headed: bool) -> list[str]:
    """The lines of the text that the damaged pieces came from, without its other pieces."""
    candidates = []
    for text in texts:
        candidates.append(text)
        if all(mark in text for mark in marks) and MARK.search(text):
            candidates = [text]
            break
    lines = next((text for text in candidates if MARK.search(text)), "").split("\n")

    def is_damaged(piece: range) -> bool:
        if HEADING_LINE.match(lines[piece.start]):
            return not headed
        return any(mark in lines[piece.stop - 1] for mark in marks)

    return _without(lines, [piece for piece in intact(lines) if not is_damaged(piece)])[0]


def _unmarked(text: str, last_saved: str, is_index: bool) -> list[str]:
    """Like `_as_saved`, for a piece that has lost its last line. The group may use our heading too."""
    if not MARK.search(last_saved):
        return []
    if is_index:
        return last_saved.split("\n")
    is_ours = len(HEADING_LINE.findall(text)) >= len(HEADING_LINE.findall(last_saved))
    return _as_saved([last_saved], set(), headed=False) if is_ours else []


def _repaired(lines: list[str], saved: list[str]) -> tuple[list[str], list[str]]:
    """The lines with the pieces as they were saved, and what had been typed among those."""
    pieces = intact(saved)
    derived = {number for piece in pieces for number in piece}
    inside = derived - {piece.start for piece in pieces}
    repaired: list[str] = []
    typed: list[str] = []
    was, now = ([line.rstrip() for line in each] for each in (saved, lines))
    said = _said(saved)
    matcher = SequenceMatcher(None, was, now, autojunk=False)
    for change, start, end, first, last in matcher.get_opcodes():
        ours = [saved[number] for number in range(start, end) if number in derived]
        new = [line for line in lines[first:last] if change == "equal" or line.rstrip() not in said]
        if change == "equal" or not (ours or start in inside):
            repaired += new
            continue
        edited = [next(iter(get_close_matches(line, ours, 1, _ALIKE)), "").strip() for line in new]
        # A change that reaches past the piece is the page's own, as far as the first line that was ours.
        before = 0 if start in derived else next((n for n, was in enumerate(edited) if was), len(new))
        after = len(new)
        if end - 1 not in derived and end > start:
            after = max([before, *(n + 1 for n, was in enumerate(edited) if was)])
        typed += _typed(new[before:after], edited[before:after])
        repaired += [*new[:before], *ours, *new[after:]]
    return repaired, typed


def _typed(lines: Sequence[str], originals: Sequence[str]) -> Iterator[str]:
    """A line with no words may belong to somebody's table."""
    changed = list(zip(lines, originals, strict=True))
    has_words = any(_WORD.search(line) for line, was in changed if not was)
    for line, was in changed:
        if was and (words := " … ".join(_added(was, line))):
            yield from ("", words, "")
        elif not was and (has_words or not line.strip()):
            yield MARK.sub("", line)


def _added(was: str, line: str) -> Iterator[str]:
    """Each with the label that it was typed after. The rest of the line must not become a fact."""
    tokens = list(_TOKEN.finditer(line))
    matcher = SequenceMatcher(None, _TOKEN.findall(was), [token[0] for token in tokens], False)
    for change, _, _, first, last in matcher.get_opcodes():
        if change in ("insert", "replace"):
            words = MARK.sub("", line[tokens[first].start() : tokens[last - 1].end()]).strip(" ,;|^!*=")
            if _WORD.search(words):
                labels = [] if MARK.search(was) else _LABEL.findall(line, 0, tokens[first].start())
                yield f"Beside “{''.join(labels[-1])}”: {words}" if labels else words
