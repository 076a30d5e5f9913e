"""The record's own answer to a query, if it has one. A wrong answer is worse than none.

A *reading* of the query blanks out its names, or else what it seems to be about. The phrasing nearest to
a reading wins if it is near enough, if the names fit its slots, and if it accounts for the query's words.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import permutations
from typing import NamedTuple

from app import games
from app.campaign.search import answers
from app.campaign.search.answer import Answer, Named, Reply, Sources
from app.campaign.search.answers.questions import already_asked
from app.campaign.search.naming import Finder, Mention, Names, filling, shared_names
from app.campaign.search.phrasings import BLANK, Likeness, Phrasebook, spoken
from app.rules.games import game_of
from app.rules.names import fold
from search_index import MAX_QUERY_LENGTH, Hit, Model, stem, words

_NEAR_ENOUGH = 0.5
_MARGIN = 0.1  # how far behind the nearest phrasing one may be, and still answer in its place
_SAME_MEANING = 0.7  # the cosine at which one word may be a stranger to every phrasing
_TOPIC = 0.03  # what a reading loses by taking as mere words what might be names
_NARROWING = (BLANK, "in", "of", "at", "on", "about", "with", "from", "for", "to")
_MOST_SLOTS, _LONGEST_TOPIC, _LONGEST_QUESTION = 2, 4, 24


class _Reading(NamedTuple):
    said: list[str]
    meanings: list[frozenset[Named]]
    handicap: float = 0.0


@cache
def _declared(game: str) -> tuple[Phrasebook, Sequence[Names]]:
    """A game's own answers come first, and so win where a shared one is asked in the same words."""
    own: Sequence[Answer] = games.declared("search", "ANSWERS").get(game, ())
    names: Sequence[Names] = games.declared("search", "NAMES").get(game, ())
    return Phrasebook([*own, *answers.SHARED]), [shared_names, *names]


def warm(model: Model) -> None:
    for game in games.NAMES:
        _declared(game)[0].warm(model)


def answer(sources: Sources, model: Model, query: str, hits: Sequence[Hit], asker: str) -> Reply | None:
    """`hits` are the best that the query found, and `asker` is who `I` is. Hold the campaign's lock."""
    book, names = _declared(game_of(sources.world).name)
    said = words(query[:MAX_QUERY_LENGTH])
    if len(said) > _LONGEST_QUESTION or book.ordinary.isdisjoint(map(stem, said)):
        return None
    if reply := already_asked(sources, model, query, hits):
        return reply
    finder = Finder(sources.world, names, book.ordinary, lambda word: model.ready and model.has_word(word))
    mentions = finder.mentions(said)
    named = {at for mention in mentions for at in range(mention.start, mention.stop)}
    said = [word if at in named else book.respelt(word, model) for at, word in enumerate(said)]
    options = [
        (likeness.score - reading.handicap, likeness, reading, plainly)
        for reading in _readings(said, mentions, book, asker)
        for plainly in [[book.synonym(word, model) for word in reading.said]]
        for likeness in book.nearest(reading.said, plainly, len(reading.meanings), model)[:12]
        if _accounts_for(book, likeness, reading, plainly) or likeness.phrasing.answer is answers.beyond
    ]
    options.sort(key=lambda option: -option[0])
    for score, likeness, reading, _ in options:
        if score < max(_NEAR_ENOUGH, options[0][0] - _MARGIN):
            break
        if (given := _filled(sources, likeness.phrasing.slots, reading)) is None:
            continue
        if likeness.phrasing.answer is answers.beyond:
            break
        if reply := likeness.phrasing.answer.reply(sources, **given):
            return reply
    return None


def _readings(said: list[str], mentions: list[Mention], book: Phrasebook, asker: str) -> Iterator[_Reading]:
    if len(mentions) <= _MOST_SLOTS:
        yield _blanked(said, mentions)
    if asker and len(mentions) < _MOST_SLOTS:
        myself = frozenset({Named("person", fold(asker), asker)})
        for at in [at for at, word in enumerate(said) if word in ("i", "my")][-1:]:
            yield _blanked(said, sorted([*mentions, Mention(at, at + 1, myself)]))
    # What it is about may follow a name, as in "how good is Mira with a sword".
    for kept in ([], mentions[:1]) if mentions else ([],):
        after = kept[0].stop if kept else 0
        odd = [at for at, word in enumerate(said) if at >= after and stem(word) not in book.ordinary]
        if odd and odd[-1] - odd[0] < _LONGEST_TOPIC:
            topic = " ".join(said[odd[0] : odd[-1] + 1])
            about = Mention(odd[0], odd[-1] + 1, frozenset({Named("topic", topic, topic)}))
            yield _blanked(said, [*kept, about])._replace(handicap=_TOPIC)


def _blanked(said: list[str], mentions: Sequence[Mention]) -> _Reading:
    left = list(said)
    for mention in reversed(mentions):
        left[mention.start : mention.stop] = [BLANK]
    return _Reading(spoken(left), [mention.meanings for mention in mentions])


def _accounts_for(book: Phrasebook, likeness: Likeness, reading: _Reading, plainly: list[str]) -> bool:
    """Whether the query asks nothing more than the phrasing. "Who plays Mira's brother?" does."""
    answer, slots = likeness.phrasing.answer, likeness.phrasing.slots
    if ("topic" in slots) != bool(reading.handicap):
        return False
    foreign = set(book.foreign(reading.said if answer.literal else plainly, answer)) - {BLANK}
    if len(foreign) != 1 or answer.literal or not slots or likeness.in_meaning < _SAME_MEANING:
        return not foreign
    at = plainly.index(foreign.pop())
    # Just after a name, it is something of theirs; and after "in" or "of", it narrows the question.
    before = plainly[at - 1] if at else ""
    return before not in _NARROWING and bool(book.foreign([plainly[at]], answers.beyond))


def _filled(sources: Sources, slots: Sequence[str], reading: _Reading) -> dict[str, Named] | None:
    for order in permutations(reading.meanings):
        given = {slot: filling(sources.world, slot, each) for slot, each in zip(slots, order, strict=True)}
        if all(given.values()):
            return {slot: named for slot, named in given.items() if named}
    return None
