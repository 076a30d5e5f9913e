"""A page as a search document: its words in passages, each with the anchor at which its screen shows it.

Who made a page, and in which session, are facets of its first passage and not of the whole. So
`is:mystery by:Ann` is a Mystery that Ann asked or called, and not any Mystery on a page of hers.
"""

from collections.abc import Iterator

from app.pages.kind import passage_text, session_facet
from app.pages.kinds import kind_for
from app.rules.element import plain
from app.rules.names import listed
from app.rules.record import Page, Session
from search_index import Document, Passage
from wiki_sync import markup
from wiki_sync.markup.blocks import Block, Gap, Heading, Verbatim

FACETS = ("kind", "is", "by", "session", "trait")
EDITION = 1
"""Raise it with any change to what a document holds, so that saved indexes are rebuilt."""


def document(page: Page, prose: list[Block], text: str) -> Document:
    """`prose` is what the codec leaves to a reader, and `text` is the page's source."""
    kind = kind_for(page)
    makers = [name for name in kind.makers(page) if name]
    others = (f"{label}: {plain(value)}" for label, value in page.other_fields)
    facts = (*kind.facts(page), makers and f"By {listed(makers)}", *others, plain(page.picture_credit))
    first, *rest = [*_paragraphs(prose), passage_text(facts)]
    made = {"by": makers, "session": session_facet([page.ref if isinstance(page, Session) else page.session])}
    lines = text.split("\n")
    rest += [line for problem in page.problems for line in lines[problem.line - 1 : problem.line]]
    rulings = (Passage("rulings", ruling.reason, {"by": [ruling.by]}) for ruling in page.rulings)
    parts = [*(Passage("", each) for each in rest), *kind.passages(page), *rulings]
    facets = {
        "kind": [name for name in (page.kind, kind.category(page).lower()) if name],
        "is": list(kind.states(page)),
        "trait": [trait for part in parts for trait in part.facets.get("trait", ())],
    }
    passages = [Passage("", first, made), *(part for part in parts if part.text)]
    return Document(page.id, page.name, other_names(page), passages, facets)


def other_names(page: Page) -> list[str]:
    """Its old names, and each name without the article that nobody types."""
    names = (page.title, *page.old_names)
    return [*page.old_names, *(name[4:] for name in names if name[:4].lower() == "the ")]


def _paragraphs(prose: list[Block]) -> Iterator[str]:
    """A heading or a run of lines stays with what follows it, so that a phrase may span a line break."""
    run: list[str] = []
    for block in (*prose, None):
        if block is None or isinstance(block, Gap | Heading):
            if any(run):
                yield " ".join(run).strip()
            run = []
        if isinstance(block, Verbatim):
            run.append(block.text)
        elif block:
            run += [markup.plain(part.content) for part in markup.worded([block])]
