"""The names in somebody's notes that have no page: what each may be, and where it was introduced."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum

from app.campaign.writing_up import vocabulary
from app.campaign.writing_up.known_names import is_slip, short_names
from app.campaign.writing_up.notes import Key, Notes, Word, key_of, words_of
from app.campaign.writing_up.vocabulary import ARTICLES, HEADS, JOINING, ORDINARY, TITLES

_LONGEST_NAME = 6  # in words
_SHORTEST_NICKNAME = 4
_OFTEN = 2
_MOST_COMPARED = 400


class Sort(StrEnum):
    CHARACTER = "character"
    PLACE = "place"
    FACTION = "faction"
    THING = "thing"


@dataclass(eq=False)
class Found:
    name: str
    key: Key
    at: list[int] = field(default_factory=list)
    """Where it stands in the text, in any of its forms."""
    forms: set[Key] = field(default_factory=set)
    hints: Counter[Sort] = field(default_factory=Counter)
    sure: bool = False
    """It has a capital letter where a sentence does not call for one."""
    bracketed: bool = False

    @property
    def sort(self) -> Sort:
        is_titled = {self.key[0], self.key[-1]} & TITLES - {"old", "young"}
        if is_titled and not any(word.owns for word in words_of(self.name)):  # Unlike Queen's Gate.
            return Sort.CHARACTER
        # With no article, and one "to" or "at" at most, it is likelier somebody than somewhere.
        hints = self.hints + Counter({Sort.CHARACTER: not self.hints[Sort.THING]})
        return _by_its_head(self.key) or max(Sort, key=hints.__getitem__)

    def take_in(self, other: "Found") -> None:
        self.at = sorted(self.at + other.at)
        self.forms |= other.forms
        self.hints += other.hints
        self.sure |= other.sure


def _by_its_head(key: Key) -> Sort | None:
    head = key[key.index("of") - 1] if "of" in key[1:] else key[-1]
    heads = (head, key[0]) if key[0] in ("fort", "house", "lake", "mount", "port") else (head,)
    return next((Sort(sort) for each in heads for sort, words in HEADS.items() if each in words), None)


def find(notes: Notes, bracketed: Collection[str], known: Collection[int]) -> list[Found]:
    """In the order in which they first appear. `known` has the places of the words that name a page."""
    found: dict[Key, Found] = {}
    as_a_rule: Counter[Key] = Counter()  # How often it stood where a spell or a skill would.
    for each in (each for each in notes.bracketed if each.name in bracketed):
        key = key_of(name := each.name)
        one = found.setdefault(key, Found(name, key, forms={key}, sure=True, bracketed=True))
        one.at.append(each.start)
        before, after = notes.text[max(0, each.start - 40) : each.start], notes.text[each.end : each.end + 40]
        one.hints += _hints(
            key_of(f"… x {before}")[-2:], key_of(f"x {after}")[1:2], after.startswith(("'", "’"))
        )
        if name.lower().startswith("the "):
            one.hints[Sort.THING] += 1
    for first, last in _runs(notes, known):
        words = notes.words[first : last + 1]
        key, before_it = tuple(word.key for word in words), (notes.key_at(first - 2), notes.key_at(first - 1))
        after_it = (notes.key_at(last + 1),) if notes.runs_on(last + 1) else ()
        one = found.setdefault(key, Found(notes.text[words[0].start : words[-1].end], key, forms={key}))
        one.at.append(words[0].start)
        one.hints += _hints(before_it, after_it, words[-1].owns)
        one.sure |= len(words) > 1 or not words[0].opens or words[0].owns or _acts(after_it)
        as_a_rule[key] += bool(before_it[1] in vocabulary.CASTING or {*after_it} & vocabulary.RULES_TALK)
    names = [each for each in found.values() if each.bracketed or 3 * as_a_rule[each.key] < len(each.at)]
    return sorted(_grouped(names), key=lambda each: min(each.at))


def _acts(after: Key) -> bool:
    return bool({*after} & vocabulary.PERSONAL)


def _hints(before: Key, after: Key, owns: bool) -> Counter[Sort]:
    has_article = bool({*before[-1:]} & ARTICLES)
    leading = {*before[-2:-1]} if has_article else {*before[-1:]}
    has_a_verb = any(word.endswith(("s", "ed")) and word not in ORDINARY for word in after)
    return +Counter(
        {
            Sort.CHARACTER: 4 * _acts(after) + 2 * (not has_article and (owns or has_a_verb)),
            Sort.PLACE: 3 * bool(leading & vocabulary.BEFORE_A_PLACE)
            + bool(leading & vocabulary.OFTEN_BEFORE_A_PLACE),
            Sort.THING: has_article,
        }
    )


def _runs(notes: Notes, known: Collection[int]) -> Iterator[tuple[int, int]]:
    """The places of the first and the last word of each row of capitalised words."""
    words, place = notes.words, 0
    met: set[str] = set()

    def named(at: int) -> bool:
        return at not in known and notes.is_name(words[at])

    def next_in_name(at: int) -> int | None:
        for step in (at + 1, at + 2, at + 3):
            if not notes.runs_on(step):
                break
            if named(step):  # Tinker's Rest is one name, and Mira's Hob is two.
                return step if not words[at].owns or _by_its_head((words[step].key,)) else None
            if words[step].text not in JOINING or words[at].owns:
                break
            # Who is already known gets no epithet: "gives Jester the Moon". Nor is a full name "of" anywhere.
            if (words[at].key in met or at > first) and not _by_its_head((words[at].key,)):
                break
        return None

    while place < len(words):
        if named(place):
            first = place
            while (step := next_in_name(place)) is not None:
                place = step
            if place - first < _LONGEST_NAME and _could_be_a_name(words[first : place + 1]):
                yield first, place
            met.add(words[place].key)
        place += 1


def _could_be_a_name(words: list[Word]) -> bool:
    return any(word.key not in TITLES and not word.text.isupper() for word in words)


def _grouped(found: list[Found]) -> list[Found]:
    """Each short form, nickname and slip is counted with the name that it stands for."""
    found = sorted(found, key=lambda each: (not each.bracketed, -len(each.at), len(each.name)))
    compared, rest = found[:_MOST_COMPARED], [each for each in found[_MOST_COMPARED:] if each.bracketed]
    kept = list(compared)
    for each in sorted(compared, key=lambda each: (len(" ".join(each.key)), len(each.at))):
        if each not in kept:
            continue
        others = (other for other in kept if other is not each and other.bracketed >= each.bracketed)
        if whole := next((other for other in others if _stands_for(each, other)), None):
            # Who is on everybody's lips before their longer name turns up once is better known by the short.
            if (
                len(whole.at) == 1
                and sum(at < whole.at[0] for at in each.at) > _OFTEN
                and not whole.bracketed
            ):
                each, whole = whole, each
            whole.take_in(each)
            kept.remove(each)
    return kept + rest


def _stands_for(short: Found, whole: Found) -> bool:
    name = " ".join(short.key)
    if not short.bracketed and is_slip(name, other := " ".join(whole.key)):
        return (len(short.at), len(other)) < (len(whole.at), len(name))
    if len(short.key) > 1:
        return not short.bracketed and short.key in (
            whole.key[: len(short.key)],
            whole.key[-len(short.key) :],
        )
    if name[:2] not in " ".join(whole.key):  # The quick answer for nearly every pair.
        return False
    goes_by = short_names(whole.name)
    is_nickname = len(name) >= _SHORTEST_NICKNAME and any(each.startswith(name) for each in goes_by[:1])
    if not (name in goes_by or (is_nickname and not short.bracketed)):
        return False
    return replace(whole, hints=whole.hints + short.hints).sort is Sort.CHARACTER
