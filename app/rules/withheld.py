"""The hidden records that keep a page, or a move, from the table."""

from dataclasses import dataclass
from typing import ClassVar

from app.rules.vault import Hidden


@dataclass(frozen=True, kw_only=True)
class ClosedPage(Hidden):
    """The wiki does not let ordinary members read this page, or will not say. It outlasts the page."""

    kind: ClassVar[str] = "closed"

    key: str = ""
    doubt: str = ""
    """Why we cannot tell, if so."""


@dataclass(frozen=True, kw_only=True)
class ClosedPicture(Hidden):
    """The same for a picture, whichever page shows it. Its key is its name here."""

    kind: ClassVar[str] = "closed-picture"

    media: str
    """Its name on the wiki, or nothing once the record has left that wiki. It then goes to no other."""


@dataclass(frozen=True, kw_only=True)
class _Text(Hidden):
    key: str = ""
    text: str
    dialect: str
    """The markup that it was written in. The campaign may since have moved to another."""


@dataclass(frozen=True, kw_only=True)
class Draft(_Text):
    """A page that the GM has prepared. It is not among the pages that are synced."""

    kind: ClassVar[str] = "draft"

    action: str = ""
    inputs: str = ""
    """The move that made it, in JSON, which is played in earnest when it is revealed."""
    first_text: str = ""
    """What that move wrote."""


@dataclass(frozen=True, kw_only=True)
class LastGoodStart(_Text):
    """The start page as it was before an edit that would have locked the table out."""

    kind: ClassVar[str] = "last-good-start"


@dataclass(frozen=True, kw_only=True)
class Plea(Hidden):
    """A move that a rule refused, which its `owner` asks the GM to allow. The GM sees it too."""

    kind: ClassVar[str] = "plea"

    action: str
    inputs: str
    """In JSON."""
    label: str
    told: str
    """What the table would be told."""
    refusals: tuple[str, ...]
    reason: str
    seen: int
    """The latest change in the history when it was asked."""


HIDDEN = (Plea, ClosedPage, ClosedPicture, Draft, LastGoodStart)
