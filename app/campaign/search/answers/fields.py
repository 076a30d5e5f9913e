"""What one of a page's labelled fields says, whether its kind declares that field or the group added it."""

from collections.abc import Iterator

from app.campaign.search.answer import Latitude, Named, Reply, Sources, asked, line, lists
from app.pages.fields import Field
from app.pages.kinds import kind_for
from app.rules.element import plain
from app.rules.record import Page
from search_index import SMALL_WORDS, stem, words

WHAT_IS_ITS = """
    what is {page}'s {topic} | who is {page}'s {topic} | who are {page}'s {topic} | {page}'s {topic}
    what is the {topic} of {page} | who is the {topic} of {page} | which {topic} is {page} in or from
    what {topic} is {page} | what {topic} does {page} have | what {topic} does {page} live in
    whose {topic} is {page}
"""


def is_label(topic: Named, label: str) -> bool:
    """By its words alone, since in meaning `father` is too near to `Mother`."""

    def stems(text: str) -> set[str]:
        return {stem(word) for word in words(text) if word not in SMALL_WORDS}

    return stems(topic.label) in map(stems, (label, *label.split(" or ")))


def _fields(page: Page) -> Iterator[tuple[str, str]]:
    yield from (
        (part.name, part.slot.words(page)) for part in kind_for(page).layout.parts if isinstance(part, Field)
    )
    yield from ((label, plain(value)) for label, value in page.other_fields)


@asked(WHAT_IS_ITS, Latitude.SYNONYMS)
def field(sources: Sources, page: Named, topic: Named) -> Reply | None:
    if not (subject := sources.world.page(page.key)):
        return None
    said = [
        line(subject, f". {label}: {value}")
        for label, value in _fields(subject)
        if value and is_label(topic, label)
    ]
    return lists(said) if said else None


ANSWERS = (field,)
