"""Listing a MediaWiki's places. The wiki says what is in a category, since templates add to them.

A merged duplicate is a redirect to the wiki's readers and a page to us. Its link has a derived piece's mark.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from wiki_sync.backends.mediawiki_api import MediaWikiApi
from wiki_sync.backends.mediawiki_journal import RVPROP, revision
from wiki_sync.backends.mediawiki_links import lots
from wiki_sync.derived.marks import MARK
from wiki_sync.markup.naming import Naming
from wiki_sync.places.table import By, Place, WikiPage, key
from wiki_sync.places.titles import SiteWords

Json = dict[str, Any]

_FILE, _TEMPLATE, _CATEGORY = 6, 10, 14
_FIRST_CUSTOM = 100
_FEW_REDIRECTS = 200
_SHORTEST_DUPLICATE = 100  # Bytes, with its derived text.
_NEVER_IN_A_TITLE = frozenset("#<>[]|{}")
_MACHINERY = {_FILE, 8, _TEMPLATE, _CATEGORY, 828, 2300, 2302}  # With messages, modules and gadgets.
_LISTED = {"prop": "info|revisions|redirects", "rvprop": RVPROP, "rdprop": "title|fragment", "rdlimit": "max"}
_MARKS = {"prop": "categories|templates", "clshow": "!hidden", "cllimit": "max", "tllimit": "max"}


def listed_revision(page: Json) -> str | None:
    """None for a missing page, a blank one, and a redirect."""
    is_page = page.get("length") and not page.get("redirect") and page.get("revisions")
    return revision(page, page["revisions"][0]) if is_page else None


class MediaWikiListing:
    def __init__(self, api: MediaWikiApi, naming: Naming) -> None:
        self._api, self._naming = api, naming
        self._described = dict(naming.directory.known) if naming.directory.places else {}
        self._duplicates: dict[str, bool] = {}
        """Whether each long redirect is one, by its revision."""

    def pages(self, places: Sequence[Place], known: Collection[str]) -> list[WikiPage]:
        found: dict[str, Json] = {}
        ancestors, templates = defaultdict[str, list[str]](list), defaultdict[str, list[str]](list)
        prefixes = {place.prefix for place in places if place.kind and place.prefix is not None}
        for namespace, start in _outermost({start for prefix in prefixes for start in self._starts(prefix)}):
            found |= self._query(
                generator="allpages", gapnamespace=namespace, gapprefix=start, gaplimit="max", **_LISTED
            )
        for place in places:
            if place.by in (By.CATEGORY, By.INFOBOX):
                members = self._members(place.name) if place.by is By.CATEGORY else self._users(place.name)
                found |= members
                for title in members:
                    (ancestors if place.by is By.CATEGORY else templates)[title].append(place.name)
        single = {place.name for place in places if place.by is By.PAGE and place.kind}
        for titles in lots(self._api, single.union(known if len(places) > 1 else ()) - found.keys()):
            found |= self._query(titles=titles, **_LISTED)
        for titles in lots(self._api, (title for title in single if found.get(title, {}).get("redirect"))):
            found |= self._query(titles=titles, redirects=1, **_LISTED)
        return list(self._listed(found, ancestors, templates).values())

    def redirected(
        self, redirects: Collection[str], category: str, listed: Mapping[str, WikiPage]
    ) -> tuple[dict[str, WikiPage], dict[str, str]]:
        """The pages that they lead to, and each step. Most are in the category, which is quicker to list."""
        pages = self._listed(self._members(category), {}, {}) if len(redirects) > _FEW_REDIRECTS else {}
        leads = {
            title: page.redirect
            for title, page in {**listed, **pages}.items()
            if page.redirect not in ("", title)
        }
        for titles in lots(self._api, (title for title in redirects if title not in leads)):
            pages |= self._listed(self._query(leads, titles=titles, redirects=1, **_LISTED), {}, {})
        reached, step = set[str](), set(redirects)
        while step := {leads[title] for title in step if title in leads} - reached:
            reached |= step
        return {title: page for title, page in pages.items() if (page.redirect or title) in reached}, leads

    def redirects_to(self, title: str) -> list[str]:
        page = self._query(titles=title, prop="redirects", rdprop="title", rdlimit="max").get(title, {})
        return [each["title"] for each in page.get("redirects", ())]

    def _listed(
        self,
        found: Mapping[str, Json],
        ancestors: Mapping[str, list[str]],
        templates: Mapping[str, list[str]],
    ) -> dict[str, WikiPage]:
        pages: dict[str, WikiPage] = {}
        for title, page in found.items():
            if page.get("redirect"):  # Where it leads is told by its target, if that is listed.
                pages.setdefault(title, WikiPage(title, "redirect", redirect=title))
            elif (rev := listed_revision(page)) and self.holds_pages(page["ns"]):
                marks = {
                    "ancestors": tuple(ancestors.get(title, ())),
                    "templates": tuple(templates.get(title, ())),
                }
                pages[title] = WikiPage(title, rev, number=page["pageid"], **marks)  # type: ignore[arg-type]
                for other in page.get("redirects", ()):
                    if not MARK.search(other.get("fragment", "")):
                        pages[other["title"]] = WikiPage(other["title"], "redirect", redirect=title)
        return pages

    def describe(self, pages: list[WikiPage]) -> list[WikiPage]:
        """Only of those that have changed is the wiki asked."""
        known = self._described
        changed = {
            page.title: page
            for page in pages
            if not page.redirect and (page.title not in known or known[page.title].rev != page.rev)
        }
        for titles in lots(self._api, changed):
            for title, marks in self._query(titles=titles, tlnamespace=_TEMPLATE, **_MARKS).items():
                categories, templates = (
                    _names(marks.get("categories", ())),
                    _names(marks.get("templates", ())),
                )
                known[title] = replace(changed[title], categories=categories, templates=templates)
        return [_with_marks(page, known.get(page.title)) for page in pages]

    def parents(self, categories: Collection[str]) -> dict[str, tuple[str, ...]]:
        parents: dict[str, tuple[str, ...]] = {}
        while categories:
            parents |= dict.fromkeys(categories, ())
            for titles in lots(self._api, (f"Category:{name}" for name in categories)):
                for title, page in self._query(titles=titles, prop="categories", cllimit="max").items():
                    parents[title.partition(":")[2]] = _names(page.get("categories", ()))
            categories = {parent for each in parents.values() for parent in each} - parents.keys()
        return parents

    def holds_pages(self, namespace: int) -> bool:
        return namespace >= 0 and namespace % 2 == 0 and namespace not in _MACHINERY

    @cached_property
    def site_words(self) -> SiteWords:
        options = {
            word["name"].removeprefix("img_"): tuple(word["aliases"])
            for word in self._site["magicwords"]
            if word["name"].startswith("img_")
        }
        return SiteWords(self._namespaces[_FILE], self._namespaces[_CATEGORY], options)

    @cached_property
    def _site(self) -> Json:
        return next(self._api.query(meta="siteinfo", siprop="namespaces|namespacealiases|magicwords"))

    @cached_property
    def _namespaces(self) -> dict[int, tuple[str, ...]]:
        """Every name of each, the wiki's own first."""
        names = {
            each["id"]: [each["name"], each.get("canonical", "")]
            for each in self._site["namespaces"].values()
        }
        for each in self._site["namespacealiases"]:
            names[each["id"]].append(each["alias"])
        return {number: tuple(dict.fromkeys(filter(None, each))) for number, each in names.items()}

    def _starts(self, prefix: str) -> Iterator[tuple[int, str]]:
        """Each namespace that titles with this prefix are in, and how they start there."""
        if not prefix:
            wanted = (number for number in self._namespaces if number == 0 or number >= _FIRST_CUSTOM)
            yield from ((number, "") for number in wanted if self.holds_pages(number))
            return
        name, colon, rest = prefix.partition(":")
        named = [n for n, names in self._namespaces.items() if key(name) in map(key, names)] if colon else []
        if _NEVER_IN_A_TITLE.isdisjoint(prefix):  # The wiki would refuse the whole listing.
            yield (named[0], rest) if named else (0, self._naming.titles.clean(prefix))

    def _members(self, category: str) -> dict[str, Json]:
        found: dict[str, Json] = {}
        waiting = [f"Category:{category}"] if _NEVER_IN_A_TITLE.isdisjoint(category) else []
        while waiting:
            members = self._query(
                generator="categorymembers",
                gcmtitle=waiting.pop(),
                gcmtype="page|subcat",
                gcmlimit="max",
                **_LISTED,
            )
            waiting += [
                title for title, page in members.items() if page["ns"] == _CATEGORY and title not in found
            ]
            found |= members
        return found

    def _users(self, template: str) -> dict[str, Json]:
        if not _NEVER_IN_A_TITLE.isdisjoint(template):
            return {}
        return self._query(generator="embeddedin", geititle=f"Template:{template}", geilimit="max", **_LISTED)

    def _query(self, followed: dict[str, str] | None = None, /, **parameters: Any) -> dict[str, Json]:
        """By title. A page's lists may come in several parts. Redirects that it `followed` are noted."""
        pages: dict[str, Json] = {}
        duplicates: set[str] = set()
        for part in self._api.query(**parameters):
            duplicates |= _duplicates(part)
            if followed is not None:
                steps = (each for each in part.get("redirects", ()) if each["from"] not in duplicates)
                followed |= {each["from"]: each["to"] for each in steps}
            for page in part.get("pages", ()):
                earlier = pages.get(page["title"], {})
                for name in ("redirects", "categories", "templates"):
                    page[name] = earlier.get(name, []) + page.get(name, [])
                pages[page["title"]] = earlier | page
        for titles in lots(self._api, duplicates):
            pages |= self._query(titles=titles, **_LISTED)
        self.unmask(pages.values())
        return pages

    def unmask(self, pages: Iterable[Json]) -> None:
        """Have the duplicates among these no longer pass for redirects."""
        long = {
            page["title"]: (page, revision(page, page["revisions"][0]))
            for page in pages
            if page.get("redirect") and page.get("revisions") and page["length"] >= _SHORTEST_DUPLICATE
        }
        for titles in lots(
            self._api, (title for title, (_, rev) in long.items() if rev not in self._duplicates)
        ):
            found = set[str]().union(*map(_duplicates, self._api.query(titles=titles, redirects=1)))
            self._duplicates |= {long[title][1]: title in found for title in titles.split("|")}
        for page, rev in long.values():
            page["redirect"] = not self._duplicates[rev]


def _duplicates(part: Json) -> set[str]:
    """Of the redirects that the wiki followed."""
    return {each["from"] for each in part.get("redirects", ()) if MARK.search(each.get("tofragment", ""))}


def _outermost(starts: set[tuple[int, str]]) -> list[tuple[int, str]]:
    return sorted(
        (namespace, start)
        for namespace, start in starts
        if not any(namespace == other and start != each and start.startswith(each) for other, each in starts)
    )


def _names(pages: Iterable[Json]) -> tuple[str, ...]:
    return tuple(page["title"].partition(":")[2] for page in pages)


def _with_marks(page: WikiPage, described: WikiPage | None) -> WikiPage:
    if described is None or page.redirect:
        return page
    templates = tuple(dict.fromkeys([*described.templates, *page.templates]))
    return replace(page, categories=described.categories, templates=templates)
