"""The campaign's own page is for every member, so it must not name a page that the wiki closes to them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from app.rules.record import START, Ref, Start
from wiki_sync.backends.base import Backend
from wiki_sync.places.table import By, Place


def without_closed_pages(
    wiki: Backend, ids: Mapping[str, str], places: Sequence[Place], start: Start
) -> tuple[list[Place], Start]:
    """A closed page then has the kind of its namespace or category.

    `ids` are those that `places` gives the titles. The backend's own naming must take in the whole survey.
    """
    refs = [*(each.plays for each in start.participants), *(each.character for each in start.inherited)]
    linked = {ref.id for ref in refs if ref}
    named = [place.name for place in places if place.by is By.PAGE]
    named += [title for title, page_id in ids.items() if page_id in linked]
    titles = {page_id: title for title in named if (page_id := wiki.naming.page_id(title))}
    doubts = wiki.readers.closed([START, *titles]) if titles else {}
    # Where the campaign's own page is in the same doubt, its readers are theirs too.
    closed = {
        titles[each] for each, why in doubts.items() if each in titles and not (why and START in doubts)
    }
    withheld = {ids.get(title) for title in closed}

    def shown(ref: Ref | None) -> Ref | None:
        return None if ref and ref.id in withheld else ref

    participants = tuple(replace(each, plays=shown(each.plays)) for each in start.participants)
    inherited = tuple(each for each in start.inherited if shown(each.character))
    open_places = [place for place in places if not (place.by is By.PAGE and place.name in closed)]
    return open_places, replace(start, participants=participants, inherited=inherited)
