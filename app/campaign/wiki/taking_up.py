"""Surveying a wiki that a group already has, and taking a campaign up from it."""

import hashlib
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, nullcontext, suppress
from dataclasses import replace
from secrets import token_hex

from app.campaign.campaign import Campaign
from app.campaign.library import NAME, Library
from app.campaign.people.adopting import without_closed_pages
from app.campaign.storage.schema import MOST_PAGES
from app.campaign.wiki.connection import Account
from app.campaign.wiki.own_page import candidates, find_own_page, full_table, own_pages
from app.campaign.wiki.placing import placed_codec
from app.pages import Codec
from app.pages.places import rows_of
from app.rules.names import counted, listed, slug
from app.rules.record import START, Start
from app.rules.refusal import Refusal
from wiki_sync.backends import open_wiki
from wiki_sync.backends.base import Edit, Wiki, same_text
from wiki_sync.backends.detect import detect
from wiki_sync.markup.naming import Naming
from wiki_sync.places.directory import NOTE, Directory
from wiki_sync.places.survey import Survey
from wiki_sync.places.surveying import KeptTexts, survey_pages, ways_to_read
from wiki_sync.places.table import By, Place, WikiPage
from wiki_sync.places.titles import Titles
from wiki_sync.replica import Progress

SURVEYS_FOLDER = "surveys"
_KEPT_SECONDS = 3 * 24 * 3600
_WHOLE_WIKI = Place(By.NAMESPACE, "", NOTE)
_INTERRUPTED = "The wiki stopped answering before every page had come. Try again, and it carries on."


def forget_old_surveys(library: Library) -> None:
    """One that was neither adopted nor cancelled holds a copy of somebody's wiki, closed pages and all."""
    for file in (library.data / SURVEYS_FOLDER).glob("*.sqlite*"):
        with suppress(OSError):
            if time.time() - file.stat().st_mtime > _KEPT_SECONDS:
                file.unlink()


class Visit:
    """Nothing is written to the wiki before `take_up`, and then one page."""

    def __init__(self, library: Library, campaign: str, url: str, user: str, password: str) -> None:
        self._library, self.name, self._password = library, campaign.lower(), password
        if not NAME.fullmatch(self.name):
            message = f"A campaign's name has small letters, digits and dashes, as in “{slug(campaign)}”."
            raise Refusal("name", message, field="campaign")
        if not (user and password):
            raise Refusal("input", "Give the user name and password of an account on the wiki.", field="user")
        self.account = Account(detect(url), user)
        digest = hashlib.sha256(f"{self.account.site.api_url} {user} {self.name}".encode()).hexdigest()[:16]
        self._kept = library.data / SURVEYS_FOLDER / f"{digest}.sqlite"
        existing = library.find(self.name)
        if existing and len(existing.world) and not existing.wiki.initial_import:
            message = f"There is already a campaign “{self.name}”. Choose another name."
            raise Refusal("name", message, field="campaign")

    def survey(self, within: str, progress: Progress) -> Survey:
        """Of the whole wiki, or of one namespace, prefix or category. A second fetches only changes."""
        with self._wiki(progress) as wiki:
            progress("Listing pages", 0, 0)
            place, pages = self._list(wiki, within.strip())
            if len(pages) > MOST_PAGES:
                raise Refusal(
                    "too-many-pages",
                    f"That is {len(pages):,} pages, and a campaign holds {MOST_PAGES:,}. "
                    "Name the namespace, prefix or category that has your game.",
                    field="within",
                )
            everywhere = wiki.pages([_WHOLE_WIKI]) if place else pages
            others = list(own_pages(wiki, everywhere))
            survey = survey_pages(wiki, pages, place)
        ours = {own.title for own in others if own.titles.campaign == self.name}
        if ours and not self._kept.with_suffix(".begun").exists():
            raise self._already_there()
        taken = {page.title for page in everywhere} - ours
        return replace(
            survey,
            pages=tuple(page for page in survey.pages if page.title not in ours),
            own_title=self._own_title(wiki, taken),
            campaigns={own.titles.campaign: own.places for own in others if own.titles.campaign != self.name},
        )

    def reading(self, survey: Survey, places: Sequence[Place]) -> tuple[dict[str, str], Codec]:
        """Each page's id by its title, and the codec that reads the pages as the campaign will."""
        start = Start(id=START, places=rows_of(places))
        table = full_table(Titles(survey.dialect, self.name), survey.own_title, start)
        codec = placed_codec(survey.dialect, self.name, table, survey.pages)
        codec.adopted, codec.markup.naming.site = True, survey.site
        return dict(codec.markup.naming.directory.ids), codec

    def closed(self, survey: Survey, progress: Progress) -> set[str]:
        """The titles that the campaign's page must not give away, since not everybody may read them."""
        ids, codec = self.reading(survey, [survey.within or _WHOLE_WIKI])
        with self._wiki(progress, codec.markup.naming) as wiki:
            progress("Asking who may read them", 0, 0)
            doubts = wiki.readers.closed(set(ids.values()))
        # Where the wiki vouches for no page at all, its doubt tells none from the others.
        telling = len(doubts) < len(ids)
        return {title for title, id_ in ids.items() if id_ in doubts and (telling or not doubts[id_])}

    def check(self, survey: Survey, places: Sequence[Place]) -> None:
        """Refuse a table that takes no page, or another campaign's."""
        ids, _ = self.reading(survey, places)
        if not ids:
            raise Refusal("empty", "Every page is left out. Give some of them a kind.")
        for name, theirs in self._other_campaigns(survey):
            if shared := sorted(ids.keys() & theirs):
                raise Refusal(
                    "overlap",
                    f"The campaign “{name}” already has {counted(len(shared), 'page')} of these, such as "
                    f"{listed(shared[:3])}. Leave those out, or name another place. Nothing was written.",
                )

    def take_up(self, survey: Survey, places: Sequence[Place], start: Start, progress: Progress) -> Campaign:
        """Write the campaign's page, and then connect as any other install would."""
        with self._wiki(progress, self.reading(survey, [_WHOLE_WIKI])[1].markup.naming) as wiki:
            places, start = without_closed_pages(wiki, self.reading(survey, places)[0], places, start)
        self.check(survey, places)
        _, codec = self.reading(survey, places)
        text = codec.write(replace(start, places=rows_of(places)))
        existing, begun = self._library.find(self.name), self._kept.with_suffix(".begun")
        with self._wiki(progress, codec.markup.naming) as wiki:
            there = find_own_page(wiki)
            if there and not begun.exists():
                raise self._already_there()
            begun.touch()
            if not (existing and len(existing.world)) and not (there and same_text(there.page.text, text)):
                progress("Writing the campaign's page", 0, 0)
                expected = there.page.rev if there else None
                wiki.write(Edit(START, text, expected, "Add the campaign's own page", token_hex(4)))
            with nullcontext(existing) if existing else self._library.adding(self.name) as campaign:
                campaign.wiki.connect(self.account, self._password, progress, fetched=wiki.fetched)
        if campaign.wiki.initial_import:
            raise Refusal("interrupted", _INTERRUPTED)
        self.discard()
        begun.unlink(missing_ok=True)
        return campaign

    def discard(self) -> None:
        """Forget the texts that were fetched."""
        for file in self._kept.parent.glob(f"{self._kept.name}*"):
            file.unlink(missing_ok=True)

    @contextmanager
    def _wiki(self, progress: Progress, naming: Naming | None = None) -> Iterator[Wiki]:
        site, user = self.account.site, self.account.user
        self._kept.parent.mkdir(mode=0o700, exist_ok=True)
        with (
            closing(open_wiki(site, self.name, user, self._password, naming)) as wiki,
            closing(KeptTexts(self._kept)) as kept,
        ):
            wiki.fetched, wiki.progress = kept, progress
            wiki.log_in()
            yield wiki

    def _list(self, wiki: Wiki, within: str) -> tuple[Place | None, list[WikiPage]]:
        for place in ways_to_read(wiki, within) if within else [None]:
            pages = wiki.pages([place or _WHOLE_WIKI])
            if any(not page.redirect for page in pages):
                return place, pages
        where = f"in “{within}”. Check its spelling" if within else "on this wiki. Check its rights"
        raise Refusal("empty", f"The account {self.account.user} sees no page {where}.", field="within")

    def _own_title(self, wiki: Wiki, taken: Iterable[str]) -> str:
        clean = wiki.naming.titles.clean
        free = [place.name for place in candidates(wiki) if clean(place.name) not in set(map(clean, taken))]
        if not free:
            theirs = listed(place.name for place in candidates(wiki))
            message = f"The wiki has pages of its own at {theirs}. Give the campaign another name."
            raise Refusal("name", message, field="campaign")
        return free[0]

    def _other_campaigns(self, survey: Survey) -> Iterator[tuple[str, Mapping[str, str]]]:
        """Those whose own page the survey found, and those of this install, with their ids by title."""
        for name, places in survey.campaigns.items():
            directory = Directory(Titles(survey.dialect, name), places, survey.pages)
            anchors = (
                each
                for each in survey.pages
                if each.redirect and each.title.startswith(directory.titles.prefix)
            )
            natural = {each.redirect: directory.proposed_id(WikiPage(each.title)) or "" for each in anchors}
            yield name, natural | directory.ids
        for other in self._library.campaigns():
            if (
                other.name != self.name
                and other.wiki.account
                and other.wiki.account.site == self.account.site
            ):
                yield other.name, dict(other.markup.naming.directory.ids)

    def _already_there(self) -> Refusal:
        message = (
            f"This wiki has a campaign “{self.name}” already. Connect to it, and there is nothing to adopt."
        )
        return Refusal("overlap", message, field="campaign")
