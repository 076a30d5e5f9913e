"""What is still open, and what the table has already asked and answered."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from app.campaign.links import ties
from app.campaign.search.answer import (
    MOST_LINES,
    Cited,
    Latitude,
    Line,
    Named,
    Reply,
    Sources,
    asked,
    cite,
    line,
    lists,
    says,
)
from app.pages.kinds import kind_for
from app.pages.kinds.topic import question_anchor
from app.rules import questions
from app.rules.element import Topic, plain
from app.rules.games import game_of
from app.rules.names import same
from app.rules.questions import Asked
from app.rules.record import Page
from app.rules.scene import Link
from app.rules.ties import ends, in_play
from app.rules.world import World, index
from search_index import SMALL_WORDS, Hit, Model, stem, words

_PAGES_READ = 3
ASKING = frozenset({"who", "what", "where", "when", "why", "how", "whose", "which"})
_SAME_QUESTION = 0.72

_OPEN = """
    what is still open about {page} | what did we leave open about {page} | open questions about {page}
    what mysteries are there about {page} | what don't we know about {page} yet | {page} mysteries
    what is unresolved with {page} | any unanswered questions on {page} | what's unsolved around {page}
    loose ends with {page} | are there any loose threads concerning {page} | mystery about {page}
    what is left to find out about {page} | what haven't we figured out regarding {page}
    what's the mystery of {page} | what do we still need to learn or answer about {page}
    is anything still hanging or outstanding for {page} | what remains unknown or unexplained about {page}
    does {page} have any open mysteries | {page} open questions | what are we still wondering about {page}
    what have we not worked out or solved involving {page} | what's still up in the air with {page}
    what is still a mystery surrounding {page} | what's pending on {page}
    what have we never resolved about {page} | outstanding questions for {page}
    what is yet to be explained about {page} | what questions remain on {page}
    is anything undecided or not settled about {page} | what have we not got to the bottom of with {page}
    what was never answered about {page} | are there any unknowns or puzzles attached to {page}
    what's left dangling with {page} | what do we still have to figure or work out about {page}
    what is not yet explained, resolved or revealed about {page}
    which questions or mysteries about {page} haven't been solved
    what haven't we found out or learned about {page}
"""


def _quoted(each: Asked) -> Cited:
    return Cited(f"“{plain(each.question.text)}”", each.page.id, question_anchor(each.number))


def _standing(each: Asked) -> Line:
    question = each.question
    if question.answer:
        return line(
            each.page, ": ", _quoted(each), f" {question.answer.by} answered: ", plain(question.answer.text)
        )
    return line(
        each.page,
        ": ",
        _quoted(each),
        " is an open Mystery." if question.mystery else " waits for an answer.",
    )


@index(Page)
def _requests(world: World, page: Page) -> Iterator[tuple[str | None, Cited]]:
    """What waits for an answer on a kind of page that has no list of questions."""
    for passage in kind_for(page).passages(page) if in_play(page) and not isinstance(page, Topic) else ():
        if "open" in passage.facets.get("is", ()):
            yield from ((key, Cited(f"“{passage.text}”", page.id, passage.anchor)) for key in (page.id, None))


def _listing(found: Sequence[Asked]) -> Reply:
    only_mysteries = all(each.question.mystery for each in found[:MOST_LINES])
    return Reply(lists(found, _standing).lines, mysteries=found[:MOST_LINES] if only_mysteries else None)


def _left_open(world: World, found: Sequence[Asked], page_id: str | None) -> Reply | None:
    """These questions, and the requests on that page or on any."""

    def told(each: Asked | Cited) -> Line:
        if isinstance(each, Asked):
            return _standing(each)
        return line(world.need(each.page, Page), ": ", each, " waits for an answer.")

    if requests := world.summary(_requests, page_id, sorted):
        return lists([*found, *requests], told)
    return _listing(found) if found else None


def _open_about(world: World, page_ids: Iterable[str]) -> list[Asked]:
    """On these pages, then on their links. What is said of a link is said of its two ends."""
    about = []
    for page_id in page_ids:
        link = world.find(page_id, Link)
        about += [page_id, *(ends(world, link) if link else ())]
    linked = (tie.source for page_id in about for tie in ties.links_of(world, page_id))
    pages = filter(None, (world.find(each, Topic) for each in dict.fromkeys([*about, *linked])))
    every = (each for page in pages if in_play(page) for each in questions.numbered(page))
    return [each for each in every if each.question.text and (each.question.unsolved or each.question.open)]


@asked(_OPEN)
def open_about(sources: Sources, page: Named) -> Reply | None:
    if reply := _left_open(sources.world, _open_about(sources.world, [page.key]), page.key):
        return reply
    return says("No question or Mystery is open about ", cite(sources.world, page), ".")


@asked(_OPEN.replace("{page}", "{topic}"))
def open_on_topic(sources: Sources, topic: Named) -> Reply | None:
    found = sources.index.search(f"{topic.label} is:open")
    if found.partial or not found.hits:
        found = sources.index.search(topic.label)
    pages = [] if found.partial else [hit.id for hit in found.hits[:_PAGES_READ]]
    left_open = _open_about(sources.world, pages)
    return _listing(left_open) if left_open else None


@asked("""
    what is still open | what did we leave open | what mysteries are unsolved | what is still unsolved
    which questions are unanswered | what loose ends do we have | what don't we know yet
    list all open mysteries | what is unresolved so far | what threads are left hanging
    are there any outstanding mysteries | what haven't we figured out | which mysteries remain in the campaign
    what questions still need an answer | what are the open threads | what hasn't been answered yet
    which mysteries haven't we solved or cracked yet
""")
def all_open(sources: Sources) -> Reply:
    waiting = (each for each in questions.latest_open(sources.world) if each.question.text)
    found = [*questions.mysteries(sources.world), *islice(waiting, MOST_LINES)]
    return _left_open(sources.world, found, None) or says("No question or Mystery is open.")


@asked(
    "which mysteries have we solved | what has been solved so far | what mysteries are answered or resolved"
)
def solved(sources: Sources) -> Reply | None:
    found = questions.mysteries(sources.world, solved=True)
    return _listing(found) if found else None


@asked(
    """
    what does {person} need to do | what questions does {person} need to answer | what is waiting for {person}
    what does {person} have to answer | is it {person}'s turn or move | what is {person}'s move
    whose move is it | whose turn is it | who are we waiting for or on
""",
    Latitude.SYNONYMS,
)
def moves(sources: Sources, person: Named | None = None) -> Reply | None:
    prompts = game_of(sources.world).prompts(sources.world)
    owed = [each for each in prompts if not person or same(each.who, person.label)]
    return lists(owed, lambda each: line(f"{each.who}: ", Cited(each.text, each.page))) if owed else None


def already_asked(sources: Sources, model: Model, query: str, hits: Sequence[Hit]) -> Reply | None:
    """What came of this very question, if it stands on one of the best pages."""
    asking = ASKING.intersection(words(query))
    for hit in hits[:_PAGES_READ] if asking else ():
        page = sources.world.find(hit.id, Topic)
        for each in questions.numbered(page) if page and in_play(page) else ():
            text = "" if each.question.withdrawn else plain(each.question.text)
            if asking.intersection(words(text)) and _same(model, query, text, each.page.name):
                return Reply([_standing(each)])
    return None


def _same(model: Model, query: str, question: str, about: str) -> bool:
    """The page's name may stand in the query, where the question says `she`."""

    def stems(text: str) -> set[str]:
        return {stem(word) for word in words(text) if word not in SMALL_WORDS}

    wanted, had = stems(query) - stems(about), stems(question) - stems(about)
    if not wanted & had:
        return False
    if wanted <= had:
        return 2 * len(wanted) >= len(had)
    alike = model.ready and model.recall(query) @ model.recall(f"{about}: {question}") >= _SAME_QUESTION
    return bool(alike) and len(wanted - had) == 1 and bool(had - wanted)


ANSWERS = (open_about, open_on_topic, all_open, solved, moves)
