"""How names compare, and how they become page ids."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from anyascii import anyascii
from rapidfuzz import fuzz, process

SLUG_LENGTH = 48
_ACCENTS = re.compile("[\u0300-\u036f]")
_PLAIN = str.maketrans({letter: anyascii(letter) for letter in "øłđðħŧıæœþ’"})
"""Letters that carry no accent to take off. Folds are stored, so a change here needs a migration."""


@lru_cache(maxsize=1 << 15)
def fold(name: str) -> str:
    """A name without its case, accents and spacing: equal folds are the same name."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", name.casefold()))
    return " ".join(bare.translate(_PLAIN).split())


def same(one: str, other: str) -> bool:
    return fold(one) == fold(other)


def slug(name: str) -> str:
    """Short lowercase ASCII that both wikis keep as it is. Empty if the name has no letter or digit."""
    words = re.findall("[a-z0-9]+", anyascii(name).lower().replace("'", ""))
    return "-".join(words)[:SLUG_LENGTH].rstrip("-")


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence to append to a message, or nothing when no name is close."""
    match = process.extractOne(name, list(known), scorer=fuzz.WRatio, processor=fold, score_cutoff=60)
    return f" Did you mean {match[0]}?" if match else ""


def listed(names: Iterable[str], last: str = "and") -> str:
    """`Ann, Bo and Gita`."""
    *rest, final = list(names) or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def counted(number: int, noun: str, plural: str = "") -> str:
    """`1 point`, `3 points`."""
    return f"{number} {noun if abs(number) == 1 else plural or noun + 's'}"
