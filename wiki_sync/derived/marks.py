"""A *piece* of derived text is some whole lines. The last has a mark with their number and their checksum.

So any install can tell an untouched piece from the page alone, however old it is.
"""

import hashlib
import re
import unicodedata
from collections.abc import Callable, Sequence

HEADING = "At a glance"
"""A piece of any length opens with it, so that it is known even when its last line has been deleted."""
BLANK_MARK = "tablekeep-0-00000000"
"""Stands where the wiki will not show it, until the piece is sealed."""
MARK = re.compile(r"tablekeep-(\d{1,5})-([0-9a-f]{8})")
HEADING_LINE = re.compile(rf"^\s*=+\s*{HEADING}\s*=+\s*$", re.M)

UPKEEP = "Upkeep: "
"""How the summary starts of an edit that nobody made."""
REFRESH = f"{UPKEEP}refresh the derived text"


def sealed(piece: str) -> str:
    lines = piece.strip("\n").split("\n")
    return f"tablekeep-{len(lines)}-{_checksum(lines)}".join("\n".join(lines).rsplit(BLANK_MARK, 1))


def inserted(text: str, at: int, piece: str) -> str:
    """`at` is the start of a line, or the text's end. Taking the piece off gives the very same text."""
    if text[at:].strip():
        return f"{text[:at]}{sealed(piece)}\n\n{text[at:]}"
    body = text.rstrip()
    return f"{body}\n\n{sealed(piece)}{text[len(body) :]}"


def resealed(text: str, change: Callable[[str], str]) -> str:
    """The changed text, with its pieces still intact. The change must keep every line in its place."""
    lines = change(text).split("\n")
    for piece in intact(text.split("\n")):
        mark = MARK.findall(lines[piece.stop - 1])[-1][1]
        lines[piece.stop - 1] = lines[piece.stop - 1].replace(
            mark, _checksum(lines[piece.start : piece.stop])
        )
    return "\n".join(lines)


def intact(lines: Sequence[str]) -> list[range]:
    """The lines of each piece that nobody has touched."""
    pieces = []
    for end, line in enumerate(lines, 1):
        for count, checksum in MARK.findall(line)[-1:]:
            if (start := end - int(count)) >= 0 and _checksum(lines[start:end]) == checksum:
                pieces.append(range(start, end))
    return pieces


def digest(text: str) -> bytes:
    """The same for a whole page as it is sent and as the wiki keeps it."""
    return _hashed(text.rstrip().split("\n"), 12)


def _checksum(lines: Sequence[str]) -> str:
    return _hashed([MARK.sub("", line) for line in lines], 4).hex()


def _hashed(lines: Sequence[str], size: int) -> bytes:
    text = unicodedata.normalize("NFC", "\n".join(line.rstrip() for line in lines))
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=size).digest()
