"""Natural titles: a page stands at `Mira Voss`, and its address in the campaign's folder redirects there.

That redirect, the page's *anchor*, gives the page its id, whatever it is called and wherever people move it.
A campaign has natural titles if its start page has one. The rest of the program never sees them: a page is
listed at its address, and its heading and links are translated as it comes and goes.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import chain, count, islice

from wiki_sync.backends.mediawiki_api import MediaWikiApi
from wiki_sync.backends.mediawiki_links import lots
from wiki_sync.backends.mediawiki_listing import MediaWikiListing
from wiki_sync.backends.titling import Titling
from wiki_sync.derived.marks import MARK, UPKEEP, resealed
from wiki_sync.errors import PageTrouble, Stale
from wiki_sync.markup import MediaWikiMarkup
from wiki_sync.markup.blocks import Heading
from wiki_sync.markup.naming import Naming
from wiki_sync.places.directory import START
from wiki_sync.places.style import NOT_IN_A_TITLE
from wiki_sync.places.table import NATURAL, WikiPage

_LINK = re.compile(r"\[\[([^\[\]|#\n]+)(#[^\[\]|\n]*)?(\|[^\[\]\n]*)?\]\]")
_TITLE_HEADING = re.compile(r"\s*=[^=\n].*=[ \t]*(?:\n|\Z)")
_LONGEST_NAME = 150  # Bytes, of the 255 that a title may have.
_TRIED = 6
_LONGEST_CHAIN = 5


class NaturalTitles(Titling):
    possible = True

    def __init__(self, api: MediaWikiApi, naming: Naming, listing: MediaWikiListing) -> None:
        self._api, self._naming, self._listing = api, naming, listing
        self._prefix, self._start = naming.prefix, naming.titles.in_folder(START)
        self._campaign = naming.titles.shown_name
        self._suffix = re.compile(rf" \((?:{re.escape(self._campaign)}(?: \w+)?|campaign)\)$")
        self._markup = MediaWikiMarkup(naming.titles.campaign)
        self._titles: dict[str, str] = {}
        """By address."""
        self._addresses: dict[str, str] = {}
        self._doubled: set[str] = set()
        """The anchors that lead to another redirect, which the wiki does not follow."""
        self._categories: dict[str, bool] = {}
        """Those that we have filed pages in, and whether each is known to have its page."""
        self._keep(
            {each.redirect: each.title for each in naming.directory.known.values() if each.rev == NATURAL}
        )

    @property
    def in_use(self) -> bool:
        return self._start in self._titles

    def title(self, address: str) -> str:
        return self._titles.get(address, address)

    def at_their_addresses(self, pages: list[WikiPage]) -> list[WikiPage]:
        """A listing in which each page has changed places with its anchor."""
        listed = {page.title: page for page in pages}
        redirects = {each.title for each in pages if each.redirect and each.title.startswith(self._prefix)}
        if self._naming.title(START) != self._start or self._start in listed.keys() - redirects:
            redirects = set()
        found, leads = self._listing.redirected(redirects, self._campaign, listed)
        anchors: dict[str, str] = {}
        for _, address, title in sorted(self._chains(redirects, leads)):
            anchors.setdefault(title, address)
        self._keep({address: title for title, address in anchors.items()})
        self._doubled = {address for title, address in anchors.items() if leads[address] != title}
        listed |= found
        listed |= {
            each: WikiPage(each, "redirect", redirect=leads[each]) for each in redirects & leads.keys()
        }
        for title, address in anchors.items():
            page = listed.get(title)
            del listed[address]
            if page and not page.redirect:
                listed[address] = replace(page, title=address)
            listed[title] = WikiPage(title, NATURAL, redirect=address)
        return list(listed.values())

    def _chains(self, addresses: Iterable[str], leads: Mapping[str, str]) -> Iterator[tuple[int, str, str]]:
        """A move by hand leaves a redirect to a redirect. One that comes back to the folder is no anchor."""
        for address in addresses:
            title, steps = address, 0
            while (
                title in leads and steps < _LONGEST_CHAIN and not (steps and title.startswith(self._prefix))
            ):
                title, steps = leads[title], steps + 1
            if not (title.startswith(self._prefix) or title in leads):
                yield steps, address, title

    def _keep(self, titles: dict[str, str]) -> None:
        self._titles, self._addresses = titles, {title: address for address, title in titles.items()}

    def outbound(self, address: str, text: str) -> str:
        """The wiki heads a page with its title, so a heading that says the same is left off."""

        def natural(link: re.Match[str]) -> str:
            if not (link[3] and (title := self._titles.get(link[1]))):
                return link[0]
            return (
                f"[[{title}]]"
                if link[3] == f"|{title}" and not link[2]
                else f"[[{title}{link[2] or ''}{link[3]}]]"
            )

        filing = rf"{MARK.pattern}.*\[\[Category:(?P<name>{re.escape(self._campaign)}(?: \w+)?)[|\]]"
        for name in (found["name"] for found in re.finditer(filing, text)):  # Not one that the group typed.
            self._categories.setdefault(name, False)
        text = resealed(text, lambda whole: _LINK.sub(natural, whole))
        rest = text.removeprefix(self._heading(address))
        return rest if rest.strip() and not _TITLE_HEADING.match(rest) else text

    def inbound(self, address: str, text: str) -> str:
        def addressed(link: re.Match[str]) -> str:
            if (target := self._addresses.get(link[1])) is None or (link[2] and not link[3]):
                return link[0]
            return f"[[{target}{link[2] or ''}{link[3] or f'|{link[1]}'}]]"

        heading = "" if _TITLE_HEADING.match(text) else self._heading(address)
        if heading and not text.strip():
            return heading.removesuffix("\n")
        return heading + (_LINK.sub(addressed, text) if self._titles else text)

    def _heading(self, address: str) -> str:
        if address not in self._titles:
            return ""
        return self._markup.block(Heading((self._suffix.sub("", self._titles[address]),))) + "\n\n"

    def reserve(self, address: str, name: str) -> None:
        """Choose a new page's title. The anchor is written first, so the wiki itself remembers the choice."""
        if address not in self._titles and (title := self._free_title(address, name)):
            self._anchor(address, title, createonly=1)

    def is_named(self, address: str, names: Iterable[str]) -> bool:
        return self._suffix.sub("", self.title(address)) in map(_words, names)

    def move(self, address: str, name: str) -> bool:
        """With its history and its talk page. The title that it leaves becomes a redirect."""
        former = self.title(address)
        if self.is_named(address, [name]) or not (title := self._free_title(address, name)):
            return False
        moving = {"from": former, "to": title, "movetalk": 1, "watchlist": "nochange"}
        self._api.call("move", None, reason=f"{UPKEEP}give the page its name", **moving)
        self._keep(self._titles | {address: title})
        if former != address:
            self._anchor(address, title, nocreate=1)
        return True

    def tidy_up(self) -> None:
        """Mend doubled anchors, and make the pages of categories, which show red without one."""
        while self._doubled:
            address = self._doubled.pop()
            self._anchor(address, self._titles[address], nocreate=1)
        for name in [name for name, exists in self._categories.items() if not exists]:
            is_top = name == self._campaign
            text = f"Part of [[{self.title(self._start)}|{self._campaign}]]."
            with suppress(PageTrouble):
                self._edit(
                    f"Category:{name}",
                    text if is_top else f"{text}\n\n[[Category:{self._campaign}|{name.rpartition(' ')[2]}]]",
                    "add a category",
                    createonly=1,
                )
            self._categories[name] = True

    def _anchor(self, address: str, title: str, **condition: int) -> None:
        self._edit(address, f"#REDIRECT [[{title}]]", "keep the page's address", **condition)
        self._titles[address], self._addresses[title] = title, address

    def _edit(self, title: str, text: str, why: str, **condition: int) -> None:
        options = {"minor": 1, "bot": 1, "watchlist": "nochange", **condition}
        if "createonly" in condition and not self._info([title]).get(title, {}).get("missing"):
            raise Stale  # Asking is free, and a refused edit counts towards the account's rate.
        self._api.call("edit", None, title=title, text=text, summary=UPKEEP + why, **options)

    def _free_title(self, address: str, name: str) -> str | None:
        """None if the name will not do for a title, such as one that starts with `Help:`."""
        if not (words := _words(name)):
            return None
        kind, campaign = address.removeprefix(self._prefix).partition("/")[0], self._campaign
        plain = {START: [words, f"{words} (campaign)"], "index": []}.get(kind, [words])
        suffixes = chain([campaign], (f"{campaign} {number}" for number in count(2)))
        titles = chain(plain, (f"{words} ({suffix})" for suffix in suffixes))
        tried = list(islice((each for each in titles if each not in self._addresses), _TRIED))
        found, here = self._info(tried), self.title(address)
        ours = self._listing.redirects_to(here) if address in self._titles else ()
        return next(
            (
                title
                for title in tried
                if found.get(title, {}).get("ns") == 0 and (found[title].get("missing") or title in ours)
            ),
            None,
        )

    def _info(self, titles: Iterable[str]) -> dict[str, dict[str, object]]:
        parts = (part for lot in lots(self._api, titles) for part in self._api.query(titles=lot, prop="info"))
        found: dict[str, dict[str, object]] = {}
        for part in parts:
            as_asked = {each["to"]: each["from"] for each in part.get("normalized", ())}
            found |= {as_asked.get(page["title"], page["title"]): page for page in part.get("pages", ())}
        return found


def _words(name: str) -> str:
    """As much of the name as a title can hold. The page keeps its heading if that is not all of it."""
    words = " ".join(NOT_IN_A_TITLE.sub(lambda found: ":" if found[0] == ":" else " ", name).split("_"))
    words = " ".join(words.encode()[:_LONGEST_NAME].decode(errors="ignore").strip(":. ").split())
    return words[:1].upper() + words[1:]
