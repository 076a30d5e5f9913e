"""Text as words. A word is folded: case, accents and alphabet are gone, so Θεοδώρα is `theodora`.

Scripts written without spaces have one word to a character, and a run of them is searched as a phrase.
No word is too short or too common to keep, since Will and 龍 are names.
"""

import re
import unicodedata
from functools import lru_cache

from anyascii import anyascii

# Python's \w leaves out combining marks, which would cut words apart at their accents and vowel signs.
_MARKS = "".join(c for c in map(chr, range(0x300, 0x2100)) if unicodedata.category(c).startswith("M"))
_UNSPACED = (
    "\u0e01-\u0e4e\u0e81-\u0ecd"  # Thai, Lao
    "\u3005-\u3007\u3041-\u30fa\u30fc-\u30ff\uff66-\uff9f"  # kana
    "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"  # Han
    "\uac00-\ud7a3"  # Hangul, whose particles are joined to their nouns
)
_LETTER = rf"[^\W_{_UNSPACED}]"

UNSPACED_RUN = re.compile(f"[{_UNSPACED}]{{2,}}")
# Group 1 is the word without its possessive ending. Match it against composed text.
WORD = re.compile(rf"({_LETTER}+(?:[{_MARKS}]+{_LETTER}*)*|[{_UNSPACED}])(?:['’][sS]\b)?")


def compose(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def words(text: str) -> list[str]:
    return list(map(_fold, WORD.findall(compose(text))))


def located(text: str) -> list[tuple[str, int, int]]:
    """Each word, with where it starts and ends in the text."""
    return [(_fold(compose(found[1])), *found.span(1)) for found in WORD.finditer(text)]


def spaced(words: list[str]) -> str:
    """Words with a space on each side, so that finding a word or a phrase is finding a substring."""
    return f" {' '.join(words)} "


@lru_cache(maxsize=8192)
def _fold(word: str) -> str:
    if re.match(f"[{_UNSPACED}]", word):
        return word
    return "".join(filter(str.isalnum, anyascii(word.casefold()))).lower() or word


def facet_term(facet: str, value: str) -> str:
    """The one spelling of a facet's value, however it was typed."""
    return f"{facet}:{' '.join(words(value)) or ascii(value.strip())}"
