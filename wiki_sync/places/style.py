"""The title and the marks of a new page, after those that the group keeps in the same place."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from wiki_sync.places.table import By, Place, WikiPage, key
from wiki_sync.places.titles import SiteWords, Titles, numbered

_EXAMPLES = 50
_USUAL = 0.75
"""The share of a place's pages that must have a mark, so that `dead` is not taken for the style."""
NOT_IN_A_TITLE = re.compile(r"[#<>\[\]|{}/:]|~~~|%[0-9a-fA-F]{2}|&\w+;")


def best_place(places: Sequence[Place], category: str) -> Place | None:
    """Of the places for its kind. A faction is not put among the places."""
    for wanted in (key(category), ""):
        if found := next((place for place in places if key(place.category) == wanted), None):
            return found
    return places[0] if places and not category else None


def new_pages(
    titles: Titles, place: Place, members: Sequence[WikiPage], own: str, name: str
) -> Iterator[WikiPage]:
    """What the page with this slug might be, the best first."""
    members = members[-_EXAMPLES:]
    mark = place.by
    if mark is By.TAG and titles.dialect == "mediawiki":
        mark = By.INFOBOX if any(map(replace(place, by=By.INFOBOX).holds, members)) else By.CATEGORY
    marks = {
        by: _once_each([*([place.name] if mark is by else []), *_usual(members, values)])
        for by, values in (
            (By.CATEGORY, (page.categories for page in members)),
            (By.TAG, (page.tags for page in members)),
            (By.INFOBOX, ([each for each in page.templates if "infobox" in key(each)] for page in members)),
        )
    }
    for title in _titles(titles, place, members, own, name):
        yield WikiPage(title, categories=marks[By.CATEGORY], tags=marks[By.TAG], templates=marks[By.INFOBOX])


def footer(page: WikiPage, site: SiteWords) -> str:
    """The lines that put a new page in its categories, or tag it."""
    tags = " ".join(f'"{tag}"' if " " in tag else tag for tag in page.tags)
    lines = [f"[[{site.category[0]}:{category}]]" for category in page.categories]
    return "\n".join([*lines, "{{tag>" + tags + "}}"] if tags else lines)


def _once_each(names: Iterable[str]) -> tuple[str, ...]:
    """The table may spell a mark otherwise than the wiki does, and the wiki's spelling comes later."""
    return tuple({key(name): name for name in names}.values())


def _usual(members: Sequence[WikiPage], values: Iterable[Sequence[str]]) -> list[str]:
    counts = Counter(value for each in values for value in each)
    return [value for value, count in counts.items() if count >= max(2, _USUAL * len(members))]


def _titles(titles: Titles, place: Place, members: Sequence[WikiPage], own: str, name: str) -> Iterator[str]:
    parts = [titles.split(page.title) for page in members]
    above = place.prefix or ""
    if parts and not above.endswith((":", "/")):
        [(above, _)] = Counter(above for above, _ in parts).most_common(1)
    if place.kind == "session" and own.isdigit():
        examples = [(int(found["number"]), *part, found) for part in parts if (found := numbered(part[1]))]
        if examples:
            _, above, example, found = max(examples, key=lambda each: each[0])
            width = max(len(each["number"]) if each["number"][0] == "0" else 1 for *_, each in examples)
            yield above + example[: found.start("number")] + own.zfill(width)
        own, name = f"session-{own}", ""
    if titles.dialect == "dokuwiki":
        hyphens = sum(("-" in each) - ("_" in each) for _, each in parts) > 0
        yield above + (own if hyphens else own.replace("-", "_"))
        return
    for words in (" ".join(NOT_IN_A_TITLE.sub(" ", name).split()), titles.name(own)):
        if words:
            title = above + words
            yield from (title[0].upper() + title[1:] + suffix for suffix in ("", f" ({place.kind})"))
