"""Notes in Markdown as a row of words, so that names can be found and linked where they were typed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from app.campaign.writing_up.vocabulary import ORDINARY, TITLES
from app.rules.names import fold
from wiki_sync.markup import from_markdown, plain, worded

Key = tuple[str, ...]
"""A name's words, without their case, accents and possessives."""

_CODE = r"^(?P<fence>`{3,}+|~{3,}+).*+(?s:.*?)(?:^(?P=fence)|\Z)|`[^`\n]*+`|\\\["
_BRACKETS = r"(?P<embed>(?<!\w)!)?\[\[(?P<name>[^\[\]|\n]++)(?:\|(?P<label>[^\[\]\n]*+))?\]\]"
_BRACKETED = re.compile(f"{_CODE}|{_BRACKETS}", re.M)
_LINK = r"!?\[(?:\\.|[^\[\]\\\n])*+\]\((?P<target>[^()\s]*+)[^()\n]*+\)"
_NOT_WORDS = re.compile(rf"{_CODE}|{_BRACKETS}|{_LINK}|\b\w++://\S++|^#{{1,6}} .*+|</?\w++>", re.M)
_WORD = re.compile(r"[^\W_]++(?:['’-][^\W_]++)*+")
_POSSESSIVE = re.compile(r"['’][sS]$")
_OPENING = re.compile(r"[.!?…:|\n]|[\"“‘][*_]*$")
_ABBREVIATIONS = ("mr", "mrs", "ms", "dr", "st")
_VERBAL = re.compile(r"\w{3}(?:ing|ed)$|\w{5}ly$")
_END_OF_SENTENCE = re.compile(r"(?<!\bM[rs])(?<!\bMrs)(?<!\bDr)(?<!\bSt)[.!?…]++[\"”’)*_]*+ ++(?![a-z])")
_LONGEST_SENTENCE = 400


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    """Without its possessive, as `end` is."""
    key: str
    start: int
    end: int
    gap: str
    """What stands between it and the word before."""
    opens: bool
    """It begins a sentence, so its capital letter says nothing."""
    owns: bool

    @property
    def capital(self) -> bool:
        return self.text[0].isupper()


@dataclass(frozen=True, slots=True)
class Bracketed:
    """`[[name#anchor|label]]`."""

    name: str
    anchor: str
    label: str
    start: int
    end: int


def words_of(text: str) -> list[Word]:
    words: list[Word] = []
    end = 0
    for found in _WORD.finditer(text):
        bare, gap = _POSSESSIVE.sub("", found[0]), text[end : found.start()]
        if words and gap == ". " and words[-1].key in _ABBREVIATIONS:
            gap = " "
        opens = not words or bool(_OPENING.search(gap))
        start, end = found.span()
        words.append(Word(bare, fold(bare), start, start + len(bare), gap, opens, bare != found[0]))
    return words


def key_of(name: str) -> Key:
    """An article at its head is no part of it."""
    key = tuple(word.key for word in words_of(name))
    return key[1:] if key[:1] == ("the",) and len(key) > 1 else key


class Notes:
    """Code, headings, addresses and what is already a link have no words here."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.words = words_of(_NOT_WORDS.sub(lambda found: "\0" * len(found[0]), text))
        self.linked = {found["target"] for found in _NOT_WORDS.finditer(text) if found["target"]}
        self.bracketed = list(self._bracketed())
        self._in_lower_case = {word.key for word in self.words if not word.capital}
        self._capitalised = {word.key for word in self.words if word.capital and not word.opens}

    def _bracketed(self) -> Iterator[Bracketed]:
        for found in _BRACKETED.finditer(self.text):
            name, _, anchor = (found["name"] or "").rstrip("\\").partition("#")
            if _WORD.search(name) and not (found["embed"] and "." in name):
                name = " ".join(name.split())
                yield Bracketed(name, anchor.strip(), (found["label"] or "").strip(), *found.span())

    def is_name(self, word: Word) -> bool:
        """Whether its capital letter may be a name's."""
        if not word.capital or re.split("['’]", word.key)[0] in ORDINARY:
            return False
        if not word.opens or word.key in self._capitalised or word.key in TITLES:
            return True
        return word.key not in self._in_lower_case and not _VERBAL.search(word.key)

    def key_at(self, place: int) -> str:
        return self.words[place].key if 0 <= place < len(self.words) else ""

    def span_of(self, key: Key) -> tuple[int, int] | None:
        """Where these words first stand together as a name, and not within a longer one."""
        for first, word in enumerate(self.words):
            last = first + len(key) - 1
            if word.capital and all(
                self.key_at(at) == each and (at == first or self.runs_on(at))
                for at, each in enumerate(key, first)
            ):
                follows = self.runs_on(first) and self.is_name(self.words[first - 1])
                if not (follows or (self.runs_on(last + 1) and self.is_name(self.words[last + 1]))):
                    return word.start, self.words[last].end
        return None

    def runs_on(self, place: int) -> bool:
        """Whether only a space parts the word at this place from the one before."""
        return 0 < place < len(self.words) and self.words[place].gap == " "

    def line_at(self, position: int) -> tuple[int, str]:
        """Where it starts, and its text."""
        start, end = self.text.rfind("\n", 0, position) + 1, self.text.find("\n", position)
        return start, self.text[start : end if end >= 0 else None]

    def sentence_at(self, position: int) -> str:
        """As plain text. A table's row is no sentence, nor are names in brackets alone."""
        start, line = self.line_at(position)
        cut = max(0, position - start - 2 * _LONGEST_SENTENCE)  # A pasted paragraph can be of any length.
        if line.lstrip().startswith(("|", "#")) or not _WORD.search(_BRACKETED.sub("", line)):
            return ""
        start, line = start + cut, line[cut : cut + 4 * _LONGEST_SENTENCE]
        ends = [0, *(found.end() for found in _END_OF_SENTENCE.finditer(line)), len(line)]
        first = max(end for end in ends if end <= position - start)
        sentence = line[first : min(end for end in ends if end > first)].strip()
        said = " ".join(plain(part.content) for part in worded(from_markdown(sentence))).strip("*_ ")
        return said if len(said) <= _LONGEST_SENTENCE else said[:_LONGEST_SENTENCE].rsplit(" ", 1)[0] + "…"
