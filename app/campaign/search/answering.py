"""The record's own answer to a query, if it has one. A wrong answer is worse than none.

A *reading* of the query blanks out its names, or else what it seems to be about. The phrasing nearest to
a reading wins if it is near enough, if the names fit its slots, and if it accounts for the query's words.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise, permutations
from typing import NamedTuple

from app import games
from app.campaign.search import answers
from app.campaign.search.answer import Answer, Latitude, Named, Reply, Sources
from app.campaign.search.answers.questions import ASKING, already_asked
from app.campaign.search.naming import ARTICLES, Finder, Mention, Names, filling, shared_names, tokens
from app.campaign.search.phrasings import BLANK, NARROWING, Likeness, Phrasebook, spoken
from app.rules.games import game_of
from app.rules.names import fold
from search_index import MAX_QUERY_LENGTH, Hit, Model, stem, words

_NEAR_ENOUGH = 0.62
_TELLING, _NOTHING_ELSE = 0.13, 0.06  # gained by sharing a word that matters, and by leaving none over
_MARGIN = 0.08  # how far behind the nearest phrasing one may be, and still answer in its place
_SAME_MEANING = 0.55  # the cosine from which a word or two may be strangers to an answer's phrasings
_TOPIC = 0.05  # what a reading loses by taking as mere words what might be names
_SETTING = (NARROWING - {"s"}) | {"if", "before", "after", "last", "without"}
_OWNING = ("my", "mine")
_LONGEST_PREAMBLE = 6
_MOST_SLOTS, _MOST_STRANGERS, _LONGEST_TOPIC, _LONGEST_QUESTION = 3, 2, 4, 24


_Option = tuple[float, Answer, dict[str, Named]]  # its score, and what fills its slots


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
    said = tokens(query[:MAX_QUERY_LENGTH])
    if not 1 < len(said) <= _LONGEST_QUESTION:
        return None
    # With no word of any phrasing it is a search for keywords, which should be quick, or else `Mira swords`.
    bare = book.ordinary.isdisjoint(stem(word) for word in said if word not in ARTICLES)
    if not bare and (reply := already_asked(sources, model, query, hits)):
        return reply
    finder = Finder(
        sources.world, names, book.ordinary, lambda word: bare or (model.ready and model.has_word(word))
    )
    mentions = finder.mentions(said)
    if bare and not (mentions[1:] and any(each.sort == "trait" for each in mentions[-1].meanings)):
        return None
    named = {at for mention in mentions for at in range(mention.start, mention.stop)}
    said = [word if at in named else book.respelt(word, model) for at, word in enumerate(said)]
    # "Queen Mab" is not the queen whom the record has.
    proper = {word for each in query.split()[1:] if each[0].isupper() for word in words(each)}
    mentions = [
        each
        for each in mentions
        if each.stop in named
        or not any(word in proper and stem(word) not in book.ordinary for word in said[each.stop :][:1])
    ]
    readings = list(_readings(said, mentions, book, asker))
    if start := _preamble(said, mentions):
        moved = [Mention(each.start - start, each.stop - start, each.meanings) for each in mentions]
        readings += _readings(said[start:], moved, book, asker)
    options = [option for reading in readings for option in _options(sources, model, book, reading)]
    for _, chosen, given in sorted(options, key=lambda option: -option[0]):
        if chosen is answers.beyond:
            break
        if reply := chosen.reply(sources, **given):
            return reply
    return None


def _preamble(said: list[str], mentions: list[Mention]) -> int:
    """How many words only lead up to the question, as in "wait, I can't remember who plays Mira"."""
    start = next((at for at, word in enumerate(said[:-2]) if word in ASKING), 0)
    sets_the_scene = not _SETTING.isdisjoint(said[:start]) or any(each.start < start for each in mentions)
    return 0 if sets_the_scene or start > _LONGEST_PREAMBLE else start


def _options(sources: Sources, model: Model, book: Phrasebook, reading: _Reading) -> list[_Option]:
    if sum(stem(word) not in book.ordinary for word in reading.said) > _MOST_STRANGERS:
        return []
    plainly = [book.synonym(word, model) for word in reading.said]
    found: list[_Option] = []
    for likeness in book.nearest(reading.said, plainly, len(reading.meanings), model):
        sense, slots = likeness.phrasing.sense, likeness.phrasing.slots
        answer = sense.answer
        said = plainly if answer.latitude >= Latitude.SYNONYMS else reading.said
        shared, foreign = book.shared(said, sense), book.foreign(said, sense)
        if ("topic" in slots) != bool(reading.handicap) or book.asks_otherwise(said, sense):
            continue
        if foreign and not (
            book.shared(reading.said, sense)
            and _idiom(book, likeness, said)
            and all(map(model.knows, foreign))
        ):
            continue
        if (given := _filled(sources, slots, reading)) is not None:
            score = (
                likeness.score + _TELLING * bool(shared) + _NOTHING_ELSE * (not foreign) - reading.handicap
            )
            found.append((score, answer, given))
    least = max([_NEAR_ENOUGH, *(score - _MARGIN for score, _, _ in found)])
    return [option for option in found if option[0] >= least]


def _idiom(book: Phrasebook, likeness: Likeness, said: list[str]) -> bool:
    """Whether the words that an answer's phrasings lack are only a manner of speaking.

    "Who plays Mira's brother?" asks something else, and so does "What happened to the hat last time?".
    """
    sense = likeness.phrasing.sense
    strangers = book.foreign(said, sense)
    narrowed = any(before in NARROWING and word in strangers for before, word in pairwise(said))
    return (
        sense.answer.latitude is Latitude.IDIOMS
        and likeness.in_meaning >= _SAME_MEANING
        and len(strangers) <= min(_MOST_STRANGERS, 2 * len(likeness.phrasing.slots))
        and all(map(str.isalpha, strangers))
        and not narrowed
        and book.peculiar[answers.beyond].isdisjoint(map(stem, strangers))
    )


def _readings(said: list[str], mentions: list[Mention], book: Phrasebook, asker: str) -> Iterator[_Reading]:
    myself = frozenset({Named("person", fold(asker), asker)} if asker else ())
    own = [
        Mention(at, at + 1, myself)
        for at, word in enumerate(said)
        if (word in ("i", *_OWNING) or (word == "me" and said[at - 1] in NARROWING - {"for"}))
        and not any(each.start <= at < each.stop for each in mentions)
    ][-1:]
    # "What did I miss" is the same for everybody, and "who are my enemies" is not.
    if own and said[own[0].start] in _OWNING:
        mentions, own = [*mentions, *own], []
    for named in (mentions, [*mentions, *own]) if own else (mentions,):
        if len(named) <= _MOST_SLOTS:
            yield _blanked(said, named)
    # What it is about may stand beside a name, as in "how good is Mira with a sword".
    if any(each.sort == "session" for mention in mentions for each in mention.meanings) and "session" in said:
        return
    for kept in ([], mentions[:1]) if mentions else ([],):
        taken = {at for each in kept for at in range(each.start, each.stop)}
        if any(word in _OWNING and at not in taken for at, word in enumerate(said)):
            continue
        odd = [at for at, word in enumerate(said) if at not in taken and stem(word) not in book.ordinary]
        if odd and odd[-1] - odd[0] < _LONGEST_TOPIC and taken.isdisjoint(range(odd[0], odd[-1])):
            # Neither "swordplay in session 1" nor "swordplay and locks" is one topic.
            if (set(said[odd[0] : odd[-1]]) - {"of"}) & {*_SETTING, "and", "or"}:
                continue
            topic = " ".join(word for word in said[odd[0] : odd[-1] + 1] if word != "s")
            about = Mention(odd[0], odd[-1] + 1, frozenset({Named("topic", topic, topic)}))
            yield _blanked(said, [*kept, about])._replace(handicap=_TOPIC)


def _blanked(said: list[str], mentions: Sequence[Mention]) -> _Reading:
    left, mentions = list(said), sorted(mentions)
    for mention in reversed(mentions):
        left[mention.start : mention.stop] = [BLANK]
    return _Reading(spoken(left), [mention.meanings for mention in mentions])


def _filled(sources: Sources, slots: Sequence[str], reading: _Reading) -> dict[str, Named] | None:
    for order in permutations(reading.meanings):
        given = {slot: filling(sources.world, slot, each) for slot, each in zip(slots, order, strict=True)}
        if all(given.values()):
            return {slot: named for slot, named in given.items() if named}
    return None
