"""A matching document as a hit: the passage that matched best, and the words around the match."""

from whoosh import highlight
from whoosh.analysis import Token

from search_index.engine import stem
from search_index.matching import Match
from search_index.model import Hit, Piece
from search_index.words import WORD, fold

_SHOWN = 200  # characters, roughly
_AROUND = 70
_WORDS_OF_A_SPOT = 5
_FRAGMENTER = highlight.PinpointFragmenter(maxchars=_SHOWN - _AROUND, surround=_AROUND, autotrim=False)
_SCORER = highlight.BasicFragmentScorer()


def hit(match: Match, number: int) -> Hit:
    snapshot = match.snapshot
    card, rows, row = snapshot.cards[number], snapshot.rows_of(number), match.row(number)
    score = float(match.scores[number])
    if len(rows) == 1:
        return Hit(card.id, card.title, score=score)
    whole = row == rows.start
    anchor, text, verbatim = snapshot.reader.stored(row + whole)
    start, end, marks = _fragment(text, match.stems)
    pieces, at = [Piece("… ", False)] if start else [], start
    for mark in marks:
        pieces += [Piece(text[at : mark.startchar], False), Piece(text[mark.startchar : mark.endchar], True)]
        at = mark.endchar
    pieces.append(Piece(text[at:end] + (" …" if end < len(text) else ""), False))
    snippet = tuple(piece for piece in pieces if piece.text)
    if whole:
        return Hit(card.id, card.title, "", snippet, score=score)
    spot = text[marks[0].startchar if marks else 0 :].split()[:_WORDS_OF_A_SPOT] if verbatim else []
    return Hit(card.id, card.title, anchor, snippet, " ".join(spot), score)


def _fragment(text: str, stems: set[str]) -> tuple[int, int, list[Token]]:
    """Where the part to show starts and ends, between words, and the matches in it."""
    written = {word for word in set(WORD.findall(text)) if stem(fold(word)) in stems}
    marks = [
        Token(text=stem(fold(found[1])), startchar=found.start(1), endchar=found.end(1))
        for found in (WORD.finditer(text) if written else ())
        if found[1] in written
    ]
    start, end = 0, _SHOWN
    if marks and len(text) > _SHOWN:
        fragments = _FRAGMENTER.fragment_matches(text, marks)
        best = max(fragments, key=lambda each: (len(each.matched_terms), _SCORER(each)))
        start = max(0, min(best.startchar, len(text) - _SHOWN))
        end = max(best.endchar, start + _SHOWN)
        if start:
            start = text.find(" ", start, best.matches[0].startchar) + 1 or start
    if end < len(text) and (space := text.find(" ", end, end + 20)) > 0:
        end = space
    return start, end, [mark for mark in marks if start <= mark.startchar and mark.endchar <= end]
