"""A page as a search document: its words in passages, each with the anchor at which its screen shows it.

Who made a page, and in which session, are facets of its first passage and not of the whole. So
`is:mystery by:Ann` is a Mystery that Ann asked or called, and not any Mystery on a page of hers.
"""

from collections.abc import Iterable
from dataclasses import replace

from app.pages.kind import passage_text, session_facet
from app.pages.kinds import kind_for
from app.rules.names import listed
from app.rules.record import Page, Session
from search_index import Document, Passage

FACETS = ("kind", "is", "by", "session", "trait")
EDITION = 2
"""Raise it with any change to what a document holds, so that saved indexes are rebuilt."""


def document(page: Page, prose: Iterable[tuple[str, str]], text: str) -> Document:
    """`prose` is each paragraph after its anchor, and `text` is the page's source."""
    kind = kind_for(page)
    makers = [name for name in kind.makers(page) if name]
    facts = passage_text((*kind.facts(page), makers and f"By {listed(makers)}"))
    first, *rest = [*(Passage(*each, verbatim=True) for each in prose), Passage("", facts)]
    made = {"by": makers, "session": session_facet([page.ref if isinstance(page, Session) else page.session])}
    lines = text.split("\n")
    rest += [
        Passage("", line) for problem in page.problems for line in lines[problem.line - 1 : problem.line]
    ]
    rulings = (Passage("rulings", ruling.reason, {"by": [ruling.by]}) for ruling in page.rulings)
    parts = [*rest, *kind.passages(page), *rulings]
    facets = {
        "kind": [name for name in (page.kind, kind.category(page).lower()) if name],
        "is": list(kind.states(page)),
        "trait": [trait for part in parts for trait in part.facets.get("trait", ())],
    }
    passages = [replace(first, facets=made), *(part for part in parts if part.text)]
    return Document(page.id, page.name, other_names(page), passages, facets)


def other_names(page: Page) -> list[str]:
    """Its old names, and each name without the article that nobody types."""
    names = (page.title, *page.old_names)
    return [*page.old_names, *(name[4:] for name in names if name[:4].lower() == "the ")]
