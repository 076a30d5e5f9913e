"""Text as words. A word is folded: case, accents, vowel marks and alphabet are gone: Θεοδώρα is `theodora`.

An emoji is a word. So is each character of a script written without spaces, and each pair of them.
No word is too short or too common to index, since Will and 龍 are names.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby, pairwise

from anyascii import anyascii

# Python's \w leaves out combining marks, which would cut words apart at their accents and vowel signs.
_MARKS = "".join(c for c in map(chr, range(0x300, 0x2100)) if unicodedata.category(c).startswith("M"))
# Hebrew and Arabic are mostly typed without theirs, and Arabic may be stretched with a tatweel.
_OPTIONAL_MARKS = dict.fromkeys([*(ord(c) for c in _MARKS if "\u0591" <= c <= "\u06ff"), 0x640])
_UNSPACED = (
    "\u0e01-\u0e4e\u0e81-\u0ecd\u1000-\u103f\u1780-\u17d3"  # Thai, Lao, Burmese, Khmer
    "\u3005-\u3007\u3041-\u30fa\u30fc-\u30ff\uff66-\uff9f"  # kana
    "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"  # Han
    "\uac00-\ud7a3"  # Hangul, whose particles are joined to their nouns
)
_EMOJI = "\u231a-\u23ff\u2600-\u27bf\u2b1b-\u2b55\U0001f000-\U0001f3fa\U0001f400-\U0001faff"  # no skin tones
_LETTER = rf"[^\W_{_UNSPACED}]"

is_unspaced = re.compile(f"[{_UNSPACED}]").match
is_emoji = re.compile(f"[{_EMOJI}]").match
# Group 1 is the word without its possessive ending. Match it against composed text.
WORD = re.compile(rf"({_LETTER}+(?:[{_MARKS}]+{_LETTER}*)*|[{_UNSPACED}{_EMOJI}])(?:['’][sS]\b)?")


def compose(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def words(text: str) -> list[str]:
    return list(map(fold, WORD.findall(compose(text))))


def located(text: str) -> list[tuple[str, int, int]]:
    """Each word, with where it starts and ends in the text."""
    return [(fold(found[1]), *found.span(1)) for found in WORD.finditer(text)]


def paired(words: Sequence[str]) -> list[str]:
    """The words, with each run of unspaced characters as its overlapping pairs."""
    found: list[str] = []
    for unspaced, group in groupby(words, lambda word: bool(is_unspaced(word))):
        run = list(group)
        found += map("".join, pairwise(run)) if unspaced and len(run) > 1 else run
    return found


@lru_cache(maxsize=1 << 14)
def fold(word: str) -> str:
    if is_unspaced(word) or is_emoji(word):
        return word
    bare = compose(word).translate(_OPTIONAL_MARKS).casefold()
    return "".join(filter(str.isalnum, anyascii(bare))).lower() or bare or word


def facet_term(facet: str, value: str) -> str:
    """The one spelling of a facet's value, however it was typed."""
    return f"{facet}:{' '.join(words(value)) or ascii(value.strip())}"


SMALL_WORDS = frozenset(
    words(
        "a about after again all also am an and any anybody anyone anything are as at be been before being"
        " but by can could d did didn do does doesn don for from had has have he her here him his how i if in"
        " into is isn it its just ll m me much my not of on or our re s she should so some somebody someone"
        " something still t than that the their them then there these they this those to us ve was we were"
        " aren hasn wasn weren wouldn"
        " what whats when where which while who whom whos whose why with would yet you your"
    )
)
"""They say nothing of what a query is about."""
