"""The names in a question: whole, in part, mistyped, or by what a description calls them."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from app.campaign.search.answer import Named
from app.pages.kinds import kind_for
from app.rules.character import Character, player_of
from app.rules.element import plain
from app.rules.names import fold
from app.rules.record import Page, Session, Start, session_number
from app.rules.sessions import timeline
from app.rules.ties import in_play
from app.rules.world import Index, World, index
from search_index import SMALL_WORDS, sounds_like, stem, words

Names = Index[str, Named]
"""Things under the keys that `filed` gives."""

ARTICLES = ("the", "a", "an")
_WHOLE, _CALLED = "=", "~"  # what a key begins with, if it is not one word of a name
_LONGEST_NAME = 8  # in words
_SHORTEST_GUESS = 4
_IS = re.compile(r"\b(who|what|when|where|how|that|there|it)['’]?s\b", re.IGNORECASE)
_NOT = re.compile(r"\b(do|does|did|is|are|was|were|has|have|had|[cw]ould|should)n['’]?t\b", re.IGNORECASE)
_CANNOT = re.compile(r"\bcan(?:['’]?|no)t\b", re.IGNORECASE)
_USED_TO = re.compile(r"\bused to\b", re.IGNORECASE)
_SESSION = re.compile(r"(?<![\w'’])(?:s|(?:sess?|sesh|session|ep|episode)[ .#]*)(?=\d+\b)", re.IGNORECASE)
_POSSESSIVE = re.compile(r"['’]s\b|(?<=s)['’](?= )", re.IGNORECASE)
_SHORT_FORMS = (
    (_IS, r"\1 is"),
    (_NOT, r"\1 not"),
    (_CANNOT, "can not"),
    (_USED_TO, "previously"),
    (_SESSION, "session "),
    (_POSSESSIVE, " s"),
)
_CARDINALS = "one two three four five six seven eight nine ten eleven twelve"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_NUMBERS = {word: at for row in (_CARDINALS, _ORDINALS) for at, word in enumerate(row.split(), 1)}


class Mention(NamedTuple):
    """The words from `start` up to `stop`, and all that they might mean."""

    start: int
    stop: int
    meanings: frozenset[Named]


def tokens(text: str) -> list[str]:
    """Its words in full, with each possessive as one more: `mira`, `s`, `brother`."""
    for short, full in _SHORT_FORMS:
        text = short.sub(full, text)
    return words(text)


def filed(named: Named, *names: str, in_part: bool = True) -> Iterator[tuple[str, Named]]:
    for name in map(words, (named.label, *names)):
        yield _whole(name), named
        yield from ((stem(word), named) for word in name if in_part and word not in SMALL_WORDS)


def called(named: Named, epithets: str) -> Iterator[tuple[str, Named]]:
    """Words for what it is, which count only where no name has them."""
    return ((_CALLED + stem(word), named) for word in words(epithets) if word not in SMALL_WORDS)


def _whole(name: Sequence[str]) -> str:
    return _WHOLE + " ".join(map(stem, name[1:] if name[1:] and name[0] in ARTICLES else name))


@index(Page, drafts=True)
def shared_names(world: World, page: Page) -> Iterator[tuple[str, Named]]:
    if isinstance(page, Start):
        for name in page.named():
            yield from filed(Named("person", fold(name), name))
    elif isinstance(page, Session):
        yield from filed(Named("session", page.id, page.name), page.name.rpartition(": ")[2], in_part=False)
    elif page.title and in_play(page):
        named = Named("page", page.id, page.name)
        yield from filed(named, *page.old_names, in_part=page.is_entity)
        yield from called(named, _epithets(page))
    for trait in page.traits if isinstance(page, Character) else ():
        yield from filed(Named("trait", fold(trait.name), trait.name))


def _epithets(page: Page) -> str:
    """What it is: `fox` and `thief`, of one described as "A fox, a thief and a liar"."""
    opening = words(plain(page.description[:80]).partition(".")[0]) if page.is_entity else []
    said = takewhile(lambda word: word in ARTICLES or word not in SMALL_WORDS, opening[:5])
    return " ".join([*(said if opening and opening[0] in ARTICLES else ()), kind_for(page).category(page)])


class Finder:
    def __init__(
        self, world: World, names: Sequence[Names], ordinary: Collection[str], is_word: Callable[[str], bool]
    ) -> None:
        """`ordinary` are the stems that questions are made of, and `is_word` knows what is no typo."""
        self._world, self._names, self._ordinary, self._is_word = world, names, ordinary, is_word

    def mentions(self, said: Sequence[str]) -> list[Mention]:
        found, at = [], 0
        while at < len(said):
            mention = self._session(said, at) or self._in_whole(said, at) or self._in_part(said, at)
            found += [mention] if mention else []
            at = mention.stop if mention else at + 1
        return found

    def _under(self, key: str) -> frozenset[Named]:
        return frozenset().union(*(self._world.summary(each, key, frozenset) for each in self._names))

    def _session(self, said: Sequence[str], at: int) -> Mention | None:
        """`session 2`, `session two`, `the second session`."""
        pair = said[at : at + 2]
        if len(pair) < 2 or "session" not in pair:
            return None
        word = pair[pair[0] == "session"]
        digits = word.rstrip("stndrh")
        if not (number := int(digits) if digits.isdecimal() and len(digits) < 6 else _NUMBERS.get(word)):
            return None
        sessions = timeline(self._world)
        numbered = any(session_number(each.ref) for each in sessions)
        meant = (
            [each for each in sessions if session_number(each.ref) == number]
            if numbered
            else sessions[number - 1 : number]
        )
        return Mention(at, at + 2, frozenset(Named("session", each.id, each.name) for each in meant))

    def _in_whole(self, said: Sequence[str], at: int) -> Mention | None:
        for stop in range(min(len(said), at + _LONGEST_NAME), at, -1):
            name = [word for word in said[at:stop] if word != "s"]
            if (
                said[at] not in (*ARTICLES, "s")
                and said[stop - 1] != "s"
                and (meanings := self._under(_whole(name)))
            ):
                # A note called "Mysteries" or "Who is who" must not swallow the question.
                if all(stem(word) in self._ordinary for word in name):
                    meanings = frozenset(filter(self._is_somebody, meanings))
                if meanings:
                    return Mention(at, stop, meanings)
        return None

    def _is_somebody(self, named: Named) -> bool:
        page = self._world.page(named.key)
        return page.is_entity if page else named.sort != "page"

    def _in_part(self, said: Sequence[str], at: int) -> Mention | None:
        if stem(said[at]) in self._ordinary:
            return None
        meanings = (
            self._by_word(said[at]) or self._under(_CALLED + stem(said[at])) or self._in_compound(said[at])
        )
        stop = at + 1
        for ahead, word in enumerate(said[stop : at + _LONGEST_NAME], stop):
            if word in SMALL_WORDS:
                continue
            if not (narrower := meanings & (self._by_word(word) | self._under(_CALLED + stem(word)))):
                break
            meanings, stop = narrower, ahead + 1
        return Mention(at, stop, meanings) if meanings else None

    def _in_compound(self, word: str) -> frozenset[Named]:
        """`lighthouse` for The Drowned Light."""
        heads = (word[:length] for length in range(_SHORTEST_GUESS + 1, len(word) - _SHORTEST_GUESS))
        return frozenset(each for head in heads for each in self._under(head) if each.sort == "page")

    def _by_word(self, word: str) -> frozenset[Named]:
        found = self._under(stem(word))
        if found or len(word) < _SHORTEST_GUESS or stem(word) in self._ordinary or self._is_word(word):
            return found
        known = [key for each in self._names for key in self._world.keys(each)]
        near = [
            (typos, key)
            for form in {word, stem(word)}
            for key, typos, _ in process.extract(form, known, scorer=OSA.distance, score_cutoff=3, limit=20)
            if key.isalpha() and (typos == 1 or sounds_like(form, key))
        ]
        return frozenset().union(*(self._under(key) for typos, key in near if typos == min(near)[0]))


def filling(world: World, slot: str, meanings: Collection[Named]) -> Named | None:
    """The one thing of the slot's sort that is meant. Where there are two, nothing is guessed."""
    sort = "page" if slot == "other" else slot
    others = [each for each in meanings if each.sort != sort]
    fitting = list({each.key: each for each in meanings if each.sort == sort}.values())
    if not fitting:
        return _standing_for(world, others[0], sort) if len(others) == 1 else None
    best = [each for each in fitting if world.page(each.key)] or fitting
    return best[0] if len(best) == 1 else None


def _standing_for(world: World, named: Named, sort: str) -> Named | None:
    if (named.sort, sort) == ("person", "page"):
        participant = world.start.participant(named.label)
        page = world.find(participant.plays if participant else None, Page)
        return Named(sort, page.id, page.name) if page else None
    if (named.sort, sort) == ("page", "person") and (character := world.find(named.key, Character)):
        player = player_of(world, character)
        return Named(sort, fold(player), player) if player else None
    return None
