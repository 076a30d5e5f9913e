"""A page as a search document: its words in passages, each with the anchor at which its screen shows it.

Who made a page, and in which session, are facets of its first passage and not of the whole. So
`is:mystery by:Ann` is a Mystery that Ann asked or called, and not any Mystery on a page of hers.
"""

from collections.abc import Iterable, Iterator

from app.games.byzantine.rules.record import Connection, Denizen
from app.games.panorama.rules.record import Conflict
from app.rules.character import Character
from app.rules.element import Element, Question, Topic, plain
from app.rules.gallery import Gallery
from app.rules.names import listed, slug
from app.rules.questions import authors, withdrawn
from app.rules.record import Page, Ref, Session, Start, session_number
from app.rules.scene import Link, Scene
from search_index import Document, Passage
from wiki_sync import markup
from wiki_sync.markup.blocks import Block, Gap, Heading, Verbatim

FACETS = ("kind", "is", "by", "session", "trait")
EDITION = 1
"""Raise it with any change to what a document holds, so that saved indexes are rebuilt."""


def document(page: Page, prose: list[Block], text: str) -> Document:
    """`prose` is what the codec leaves to a reader, and `text` is the page's source."""
    first, *rest = [*_paragraphs(prose), _joined(_facts(page))]
    made = {
        "by": _makers(page),
        "session": _numbers([page.ref if isinstance(page, Session) else page.session]),
    }
    lines = text.split("\n")
    rest += [line for problem in page.problems for line in lines[problem.line - 1 : problem.line]]
    parts = [*(Passage("", each) for each in rest), *_parts(page)]
    category = page.category if isinstance(page, Element | Character) else ""
    facets = {
        "kind": [kind for kind in (page.kind, category.lower()) if kind],
        "is": list(_states(page)),
        "trait": [trait for part in parts for trait in part.facets.get("trait", ())],
    }
    passages = [Passage("", first, made), *(part for part in parts if part.text)]
    return Document(page.id, page.name, other_names(page), passages, facets)


def other_names(page: Page) -> list[str]:
    """Its old names, and each name without the article that nobody types."""
    names = (page.title, *page.old_names)
    return [*page.old_names, *(name[4:] for name in names if name[:4].lower() == "the ")]


def question_anchor(number: int) -> str:
    return f"question-{number}"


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


def _joined(parts: Iterable[object], between: str = " · ") -> str:
    return between.join(
        filter(None, (part.label if isinstance(part, Ref) else str(part or "") for part in parts))
    )


def _makers(page: Page) -> list[str]:
    names = (page.player,) if isinstance(page, Denizen) else authors(page) if isinstance(page, Topic) else ()
    return [name for name in names if name]


def _numbers(sessions: Iterable[Ref | None]) -> list[str]:
    return [str(session_number(session)) for session in sessions if session]


def _states(page: Page) -> Iterator[str]:
    if isinstance(page, Topic) and withdrawn(page):
        yield "withdrawn"
    elif isinstance(page, Link) and page.contentious:
        yield "contentious"
    elif isinstance(page, Element) and page.seed_of:
        yield "seed"


def _facts(page: Page) -> Iterator[object]:
    match page:
        case Character():
            yield from (page.category, *page.factions, *page.stranger_in)
        case Element():
            yield from (page.category, page.stratum)
            yield page.expert and f"Expert: {_joined([page.expert.character, page.expert.trait], ', ')}"
        case Link():
            yield _joined(page.between, " and ")
        case Scene():
            yield from (page.place, *page.cast, *page.about)
        case Conflict():
            yield from (page.scene, page.place)
        case Denizen():
            yield from (page.concept, page.profession, page.cover, page.stratum)
        case Session():
            yield page.date
        case Start():
            yield from (page.game, *page.named())
    yield (makers := _makers(page)) and f"By {listed(makers)}"
    yield from (f"{label}: {plain(value)}" for label, value in page.other_fields)
    yield plain(page.picture_credit)


def _parts(page: Page) -> Iterator[Passage]:
    if isinstance(page, Topic):
        for number, question in enumerate(page.questions, 1):
            yield _question(page, number, question)
    match page:
        case Character():
            yield from _of_character(page)
        case Conflict():
            yield from _of_conflict(page)
        case Denizen():
            yield from _of_denizen(page)
        case Gallery():
            yield from (Passage("", _joined([art.title, art.artist, art.source])) for art in page.pictures)
        case Start():
            yield from (Passage("", f"{rule.name}: {rule.choice}") for rule in page.house_rules)
            yield from (Passage("", _joined([each.name, each.reason])) for each in page.adjustments)
    yield from (Passage("rulings", ruling.reason, {"by": [ruling.by]}) for ruling in page.rulings)


def _question(page: Topic, number: int, question: Question) -> Passage:
    states = {
        "mystery": question.mystery,
        "open": question.unsolved or question.open,
        "solved": question.mystery and question.answer,
    }
    facets = {
        "is": [state for state, holds in states.items() if holds and not withdrawn(page)],
        "by": [question.asked_by, *(reply.by for reply in question.replies)],
        "session": _numbers(reply.session for reply in question.replies),
    }
    said = map(plain, (question.text, *(reply.text for reply in question.replies)))
    return Passage(question_anchor(number), _joined(said, " — "), facets)


def _of_character(character: Character) -> Iterator[Passage]:
    for trait in character.traits:
        text = _joined([f"{trait.name} {trait.rating}", *trait.training, *trait.notes])
        yield Passage(f"trait-{slug(trait.name)}", text, {"trait": [trait.name]})
    for proposal in character.proposals:
        yield Passage("adoption", plain(proposal.pitch), {"by": [proposal.by]})
    for change in character.history:
        yield Passage(f"trait-{slug(change.trait)}", change.why)


def _of_conflict(conflict: Conflict) -> Iterator[Passage]:
    for bid in conflict.bids:
        invoked = [f"{each.trait} {each.amount}" for each in bid.invokes]
        yield Passage(
            "", _joined([bid.side, bid.who, *invoked]), {"trait": [each.trait for each in bid.invokes]}
        )
    yield from (Passage("", stake.what, {"by": [stake.player]}) for stake in conflict.stakes)
    yield Passage("", _joined(witness.who for witness in conflict.witnesses))


def _of_denizen(denizen: Denizen) -> Iterator[Passage]:
    yield Passage("", _joined(denizen.specialties), {"trait": denizen.specialties})
    for passion in denizen.passions:
        yield Passage("passions", f"{passion.name} {passion.rating}", {"trait": [passion.name]})
    yield from (Passage("connections", _connection(each)) for each in denizen.connections)
    yield from (Passage("lost-connections", _connection(each)) for each in denizen.lost)
    yield from (Passage("", question.text) for question in denizen.questions)
    for request in denizen.requests:
        text = _joined([plain(request.text), plain(request.answer)], " — ")
        yield Passage("requests", text, {"by": [request.by], "is": [] if request.answer else ["open"]})
    yield from (Passage("", change.reason) for change in denizen.history)


def _connection(row: Connection) -> str:
    return _joined([row.name, row.role, row.obligation and row.obligation.note, row.ended])
