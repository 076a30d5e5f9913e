"""The host's request to survey a wiki, or to bring in a folder."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from pydantic import Field

from app.campaign.adopting.folders import is_ours
from app.campaign.adopting.proposal import Choices, Proposal
from app.campaign.adopting.sources import Reading
from app.campaign.adopting.vault import Vault
from app.campaign.campaign import Campaign
from app.campaign.library import NAME, Library
from app.campaign.people.founding import GameName
from app.campaign.wiki.taking_up import Visit
from app.rules.inputs import Input, Name, OptionalName, OptionalText, Text
from app.rules.names import slug
from app.rules.record import Start
from app.rules.refusal import Refusal
from wiki_sync.places.table import Place
from wiki_sync.replica import Progress


class WikiToAdopt(Input):
    url: Annotated[Text, Field(title="The wiki's address")]
    """Any page of it will do."""
    campaign: Annotated[Name, Field(title="The campaign's name")]
    user: Annotated[Name, Field(title="Tablekeep's account there")]
    """Make one that no person edits with, so that the wiki can tell Tablekeep's edits from yours."""
    password: Annotated[str, Field(min_length=1, max_length=1_000, repr=False)]
    within: Annotated[OptionalText, Field(title="Only this part of the wiki")] = ""
    """A namespace, a prefix or a category, such as saltmarch, Greywater/ or Category:Greywater."""

    @property
    def name(self) -> str:
        return (
            self.campaign.lower()
            if NAME.fullmatch(self.campaign.lower())
            else slug(self.campaign) or "campaign"
        )

    def survey(self, library: Library, progress: Progress) -> Proposal:
        progress("Finding the wiki", 0, 0)
        source = _Wiki(Visit(library, self.name, self.url, self.user, self.password), self.within, progress)
        return Proposal(_titled(self.campaign), source, progress)


class FolderToImport(Input):
    folder: Annotated[Path, Field(title="The folder")]
    """On the machine that Tablekeep runs on: an Obsidian vault, other Markdown files, or an export."""
    game: GameName | None = None
    gm: OptionalName = ""

    @property
    def name(self) -> str:
        return slug(self.folder.resolve().name) or "campaign"

    def survey(self, library: Library, progress: Progress) -> Proposal | Campaign:
        """A folder that Tablekeep wrote says all that there is to choose, and so comes in at once."""
        vault = None if is_ours(self.folder) else Vault(library, self.name, self.folder, progress)
        if vault and not vault.exported:
            return Proposal(_titled(self.folder.resolve().name), vault, progress)
        if self.game or self.gm:
            raise Refusal("input", "This folder's start page names the game and the GM. Leave those out.")
        return vault.take_back(progress) if vault else library.import_folder(self.folder)

    @property
    def choices(self) -> Choices:
        return Choices(game=self.game, gm=self.gm)


class _Wiki:
    def __init__(self, visit: Visit, within: str, progress: Progress) -> None:
        self._visit = visit
        self.survey = visit.survey(within=within, progress=progress)

    def closed(self, titles: Collection[str], progress: Progress) -> set[str]:
        pages = tuple(page for page in self.survey.pages if page.title in titles)
        return self._visit.closed(replace(self.survey, pages=pages), progress)

    def discard(self) -> None:
        self._visit.discard()

    def check(self, places: Sequence[Place]) -> None:
        self._visit.check(self.survey, places)

    def reading(self, places: Sequence[Place]) -> Reading:
        ids, codec = self._visit.reading(self.survey, places)
        return Reading(ids, codec, lambda title: self.survey.texts.get(title, ""))

    def take_up(self, places: Sequence[Place], start: Start, progress: Progress) -> Campaign:
        return self._visit.take_up(self.survey, places, start, progress)


def _titled(name: str) -> str:
    """`black-ships`, as a command line takes it, is `Black Ships`."""
    return name.replace("-", " ").replace("_", " ").title() if name.islower() else name
