"""A document as rows for Whoosh, and as the card that is kept at hand for it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from hashlib import blake2b
from itertools import chain
from sys import intern
from typing import Any

from search_index.engine import Field, Row, stem
from search_index.model import Document, Facets, Passage
from search_index.words import WORD, compose, facet_term, fold, is_emoji, paired, words

SHORT_PREFIX = 3  # names are filed under their prefixes up to this length, which begin too many words to list
_LONGEST_PASSAGE = 600  # characters; the meaning of a longer one is a blur
_LONGEST_WORD = 100
_UP_TO = f".{{1,{_LONGEST_PASSAGE // 2}}}"
_SENTENCE = re.compile(rf"{_UP_TO}?(?:[.!?][\"'”’)]* |[。！？]|$)|{_UP_TO} |{_UP_TO}")
_FIGURE = re.compile(r" [-+]?\d+\b")


@dataclass(frozen=True, slots=True, eq=False)
class Card:
    id: str
    fingerprint: str
    title: str
    order: str  # among equals
    own_facets: tuple[str, ...]
    passage_facets: tuple[tuple[str, ...], ...]
    facets: tuple[str, ...]  # all of the above

    @classmethod
    def of(cls, head: dict[str, Any]) -> "Card":
        own, *by_passage = (tuple(map(intern, labels)) for labels in head["facets"])
        order = " ".join([*words(head["title"]), head["id"]])
        every = tuple(dict.fromkeys(chain(own, *by_passage)))
        return cls(head["id"], head["fingerprint"], head["title"], order, own, tuple(by_passage), every)


def gist(text: str) -> str:
    """What is embedded of a text. Figures mean little to the model, and change often."""
    return _FIGURE.sub("", text).lower()


def digest(text: str) -> bytes:
    return blake2b(gist(text).encode(errors="replace"), digest_size=12).digest()


def rows(fingerprint: str, document: Document) -> list[Row]:
    passages = [piece for passage in document.passages for piece in _pieces(passage)]
    texts = [document.title, *(passage.text for passage in passages)]
    facets = [_labels(document.facets), *(_labels(passage.facets) for passage in passages)]
    names = [words(name) for name in (document.title, *document.names)]
    names += [[word for word in name if not is_emoji(word)] for name in names]
    whole = sorted({"".join(name)[:_LONGEST_WORD] for name in names if name})
    name_words = list(dict.fromkeys(chain(*names)))
    written = set(WORD.findall(compose(" ".join(texts))))
    head = {
        "id": document.id,
        "fingerprint": fingerprint,
        "title": document.title,
        "facets": facets,
        "digests": list(map(digest, texts)),
        "names": whole,
        "name_words": name_words,
        "words": {*map(fold, written), *name_words},
        "capitalised": {*(fold(word) for word in written if word[0].isupper()), *name_words},
    }
    prefixes = {word[:length] for word in name_words for length in range(1, SHORT_PREFIX + 1)}
    first = {
        Field.NAME: whole,
        Field.NAME_WORD: list({term for name in names for term in _terms(name)}),
        Field.NAME_PREFIX: list(prefixes),
    }
    rest = ({Field.TEXT: _terms(words(passage.text))} for passage in passages)
    stored = [head, *((passage.anchor, passage.text, passage.verbatim) for passage in passages)]
    return [
        {field.value: terms for field, terms in (row | {Field.FACET: list(labels)}).items() if terms}
        | {"stored": kept}
        for row, labels, kept in zip([first, *rest], facets, stored, strict=True)
    ]


def _terms(said: list[str]) -> list[str]:
    """Pairs of unspaced characters come last, so that the words stay next to each other for a phrase."""
    alone = set(said)
    pairs = [] if "".join(alone).isascii() else [pair for pair in paired(said) if pair not in alone]
    return [stem(word[:_LONGEST_WORD]) for word in said] + pairs


def _labels(facets: Facets) -> dict[str, str]:
    return {facet_term(facet, value): value for facet, values in facets.items() for value in values}


def _pieces(passage: Passage) -> Iterator[Passage]:
    """A long passage is cut between sentences. Each piece repeats the last of the one before."""
    text = " ".join(compose(passage.text).split())
    run: list[str] = []
    for sentence in _SENTENCE.findall(text) if len(text) > _LONGEST_PASSAGE else [text]:
        if sum(map(len, run)) + len(sentence) > _LONGEST_PASSAGE:
            yield replace(passage, text="".join(run).strip())
            run = run[-1:]
        run.append(sentence)
    if text or passage.facets:
        yield replace(passage, text="".join(run).strip())
