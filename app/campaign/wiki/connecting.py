"""The host's request to connect a campaign to a wiki."""

from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from app.campaign.deriving.setting import FOLDERS, choose_titles
from app.campaign.library import Library
from app.campaign.wiki.connection import Account, Connected
from app.rules.inputs import Input, Name, OptionalName, Text
from app.rules.record import START
from app.rules.refusal import Refusal
from wiki_sync.backends.detect import detect
from wiki_sync.places.directory import Directory
from wiki_sync.places.table import WikiPage
from wiki_sync.replica import Progress

FOLDER = "folder"


class Connection(Input):
    campaign: Name
    """As its pages are named on the wiki: `saltmarch` for `saltmarch:start` or `Saltmarch/start`."""
    url: Annotated[Text, Field(title="The wiki's address")]
    """Any page of it will do."""
    user: Annotated[OptionalName, Field(title="Tablekeep's account there")] = ""
    password: Annotated[str, Field(max_length=1_000, repr=False)] = ""
    keep_both: bool = False
    """If different pages of the same names are there, keep both versions and let me choose page by page."""

    def make(self, library: Library, progress: Progress) -> Connected:
        account = None
        if self.url != FOLDER:
            if not (self.user and self.password):
                raise Refusal(
                    "input", "Give the user name and password of an account on the wiki.", field="user"
                )
            progress("Finding the wiki", 0, 0)
            account = Account(detect(self.url), self.user)
        name = self.campaign.lower()
        if account:
            _refuse_overlap(library, name, account)
        existing = library.find(name)
        with nullcontext(existing) if existing else library.adding(name) as campaign:
            if account and any(
                each.proposed_id(WikiPage(name.capitalize())) for _, each in _others(library, name, account)
            ):
                choose_titles(campaign.record, FOLDERS)  # That campaign would take in any natural title.
            return campaign.wiki.connect(account, self.password, progress, keep_both=self.keep_both)


def _others(library: Library, name: str, account: Account) -> Iterator[tuple[str, Directory]]:
    """This install's other campaigns on that wiki."""
    for other in library.campaigns():
        if other.name != name and other.wiki.account and other.wiki.account.site == account.site:
            yield other.name, other.markup.naming.directory


def _refuse_overlap(library: Library, name: str, account: Account) -> None:
    """A campaign that has adopted a whole wiki would take this one's pages for notes of its own."""
    for other, directory in _others(library, name, account):
        titles = replace(directory.titles, campaign=name)
        if directory.proposed_id(WikiPage(titles.in_folder(START))):
            raise Refusal(
                "overlap",
                f"The campaign “{other}” takes in every page at {titles.prefix}. Add the row "
                f"“Prefix, {titles.prefix}, Leave out” to the table on its own page first.",
            )
