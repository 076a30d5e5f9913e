"""A matching document as a hit: the passage that matched best, and the words around the match."""

import re
from itertools import islice

from search_index.matching import Match
from search_index.model import Hit, Piece
from search_index.segment import Card
from search_index.words import WORD, compose, spaced

_WORDS_SHOWN = 28
_WORDS_BEFORE = 8
_LONGEST_PIECE = 300  # in characters, for text that is mostly one word or no words at all
_SPACING = re.compile(r"\s\s+|[^\S ]")


def hit(card: Card, match: Match) -> Hit:
    lines = card.lines.split("\n")[: len(card.passage_facets)]
    if not lines:
        return Hit(card.id, card.title)
    # For each word of the query, its forms in this document, spaced as they are in a line.
    needles = [[f" {form} " for form in forms if f" {form} " in card.lines] for forms in match.forms.values()]
    needles += [[phrase] for phrase in match.query.phrases]
    if match.query.question and (asked := spaced(list(match.query.words))) in card.lines:
        needles.append([asked])
    missing = match.wanted.difference(card.own_facets)

    def merit(index: int) -> tuple[bool, int, int]:
        line, facets = lines[index], card.passage_facets[index]
        found = sum([any(map(line.__contains__, forms)) for forms in needles])
        return missing.issubset(facets), found, len(match.wanted.intersection(facets))

    best = max(range(len(lines)), key=merit)
    anchor, text = card.segment.passage(card, best)
    # Someone who typed the document's name wants the document, not a passage that repeats the name.
    matched = any(merit(best)[1:]) and (missing or card not in match.named)
    return Hit(card.id, card.title, anchor if matched else "", _snippet(compose(text), lines[best], needles))


def _snippet(text: str, line: str, needles: list[list[str]]) -> tuple[Piece, ...]:
    """`line` has the words of `text`, one for one, so matches are found there and only cut out here."""
    words = line.split()
    first = max(0, min(_focus(line, needles) - _WORDS_BEFORE, len(words) - _WORDS_SHOWN))
    last = first + _WORDS_SHOWN
    marked = {word for forms in needles for form in forms for word in form.split()}
    shown = list(islice(WORD.finditer(text), first, last))
    at = shown[0].start() if first else 0
    pieces = [Piece("… ", False)] if first else []
    for word, place in zip(words[first:last], shown, strict=True):
        if word in marked:
            pieces += [_piece(text[at : place.start()], False), _piece(place[0], True)]
            at = place.end()
    pieces.append(_piece(text[at : shown[-1].end()] + " …" if last < len(words) else text[at:], False))
    return tuple(piece for piece in pieces if piece.text)


def _focus(line: str, needles: list[list[str]]) -> int:
    """The number of the word to show: the start of a phrase, or else of the rarest match."""
    found = [form for forms in needles for form in forms if form in line]
    if not found:
        return 0
    rarest = min(found, key=lambda form: (-form.count(" "), line.count(form), line.find(form)))
    return line.count(" ", 0, line.find(rarest))


def _piece(text: str, highlighted: bool) -> Piece:
    text = _SPACING.sub(" ", text)
    return Piece(text if len(text) <= _LONGEST_PIECE else text[:_LONGEST_PIECE] + "…", highlighted)
