"""From a guess for each page to a short table of places, which will also take the pages still to come."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from app.campaign.adopting.guessing import Group, Guesser
from app.campaign.adopting.sorts import Sort, words_of
from search_index import Model
from wiki_sync.places.survey import Survey
from wiki_sync.places.table import By, Place, WikiPage, key, place_of

Rows = dict[Group, Sort]
"""In the table's order."""
_PREFERRED = (By.NAMESPACE, By.PREFIX, By.CATEGORY, By.INFOBOX, By.TAG)
_BEFORE_NUMBER = re.compile(r"(.*[^\W\d_]{4}[ _-]?)\d")


def propose(survey: Survey, model: Model | None = None) -> Rows:
    guesser = Guesser(survey, model)
    sorts = guesser.sorts()
    members = {**guesser.members, **_numbered(sorts)}
    candidates = {group: titles for group, titles in members.items() if _inside(group, survey)}
    rows = _covering(candidates, sorts, guesser)
    rest = rest_of(survey)
    # A survey of `npcs` alone finds characters. The rest of a whole wiki is notes.
    said = guesser.named(rest) if rest in guesser.members else None
    rows.pop(rest, None)
    rows[rest] = said[0] if said and said[0] is not Sort.LEFT_OUT else Sort.NOTE
    held = holders(rows, guesser.pages)
    odd = (title for title, sort in sorts.items() if not _alike(rows[held.get(title, rest)], sort))
    return rows | {Group(By.PAGE, title): sorts[title] for title in sorted(odd)}


def rest_of(survey: Survey) -> Group:
    """The row that takes whatever no other does."""
    return Group(survey.within.by, survey.within.name) if survey.within else Group(By.NAMESPACE, "")


def as_places(rows: Rows) -> list[Place]:
    return [sort.place(*group) for group, sort in rows.items()]


def placed(places: Sequence[Place], pages: Iterable[WikiPage]) -> dict[str, Place]:
    """The row that each page falls under, by title."""
    singles = {place.name: place for place in places if place.by is By.PAGE}
    groups = [place for place in places if place.by is not By.PAGE]
    return {p.title: place for p in pages if (place := singles.get(p.title) or place_of(groups, p))}


def holders(rows: Rows, pages: Iterable[WikiPage]) -> dict[str, Group]:
    return {title: Group(place.by, place.name) for title, place in placed(as_places(rows), pages).items()}


def _alike(one: Sort, other: Sort) -> bool:
    """A player's character among the other characters needs no row of its own."""
    return one is other or one.kind == other.kind == Sort.PC.kind


def _numbered(sorts: Mapping[str, Sort]) -> dict[Group, list[str]]:
    """`Session ` is a place too, where the sessions have no other."""
    found = (_BEFORE_NUMBER.match(title) for title, sort in sorts.items() if sort is Sort.SESSION)
    prefixes = [
        prefix for prefix, count in Counter(each[1] for each in found if each).most_common(5) if count > 1
    ]
    return {
        Group(By.PREFIX, p.rstrip()): [t for t in sorts if key(t).startswith(key(p.rstrip()))]
        for p in prefixes
    }


def _inside(group: Group, survey: Survey) -> bool:
    """Whether a row for it would stay within what was surveyed, and take no other campaign's pages."""
    within = survey.within
    if not within or within.prefix == "":
        return True
    if within.prefix is not None:
        prefix = Sort.NOTE.place(*group).prefix
        # Other campaigns may use the category `NPCs`, but not `Greywater NPCs`.
        own = prefix is None and f" {words_of(within.name)} " in f" {words_of(group.name)} "
        return own or group.by is By.TAG or key(prefix or "").startswith(key(within.prefix))
    above, seen = [group.name] if group.by is By.CATEGORY else [], set()
    while above:
        seen.add(name := above.pop())
        above += [parent for parent in survey.parents.get(name, ()) if parent not in seen]
    return key(within.name) in map(key, seen)


def _covering(candidates: Mapping[Group, Sequence[str]], sorts: Mapping[str, Sort], guesser: Guesser) -> Rows:
    """Take the surest groups first. Each answers for those of its pages that no earlier row has taken."""
    rows: Rows = {}
    taken: dict[str, Group] = {}

    def rank(group: Group) -> tuple[object, ...]:
        titles, said = candidates[group], guesser.named(group)
        counts = _counted(titles, sorts, said and said[0])
        sort, count = counts.most_common(1)[0]
        pure = count >= 0.7 * counts.total()
        return (
            not pure,
            not said,
            sort is not Sort.PC,
            group.name[-1].isalpha() and group.by is By.PREFIX,
            _PREFERRED.index(group.by),
            -count,
            group,
        )

    for group in sorted(candidates, key=rank):
        titles = [t for t in candidates[group] if t not in taken or _narrows(group, taken[t])]
        said = guesser.named(group)
        counts = _counted(titles, sorts, said and said[0])
        sort = said[0] if said and counts[said[0]] else max(counts, key=counts.__getitem__, default=Sort.NOTE)
        right = sum(count for each, count in counts.items() if _alike(each, sort))
        gained = sum(sorts[t] is sort and (t not in taken or rows[taken[t]] is not sort) for t in titles)
        if said and said[0] is sort:
            worth_a_row = gained and right >= 0.5 * counts.total()
        else:
            worth_a_row = gained > 1 and right >= 0.7 * len(titles) and sort is not Sort.NOTE
        if worth_a_row:
            rows[group] = sort
            taken |= dict.fromkeys(titles, group)
    return rows


def _counted(titles: Sequence[str], sorts: Mapping[str, Sort], named: Sort | None) -> Counter[Sort]:
    """Its index and its sidebar do not make `npcs` any less the place for characters."""
    counts = Counter(map(sorts.__getitem__, titles))
    if named and counts[named]:
        for aside in {Sort.NOTE, Sort.LEFT_OUT} - {named}:
            del counts[aside]
    return counts


def _narrows(group: Group, earlier: Group) -> bool:
    """A namespace within another comes before it, wherever the two stand in the table."""
    inner, outer = (Sort.NOTE.place(*each).prefix for each in (group, earlier))
    return inner is not None and outer is not None and len(inner) > len(outer)
