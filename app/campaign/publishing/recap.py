"""A session's recap, drafted from what happened, and what the table has still to enter.

It covers everything since the last publishing, whether or not anybody opened a session. Once published, its
lines are the group's own text: publishing again adds what has happened since, and rewrites none of them.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace

from app.campaign.publishing.recap_changes import Earlier, pages_at_publishing
from app.campaign.record import Record
from app.pages.kinds import character, element, kind_for, recap_headings, scene
from app.pages.telling import POINTS, Line, Telling
from app.rules.character import Character
from app.rules.element import Element
from app.rules.game import Prompt
from app.rules.names import counted, same
from app.rules.questions import authors
from app.rules.record import START, Page, Session
from app.rules.referee import findings, supposing
from app.rules.ties import in_play

MOST_LINES = 150
"""Under one heading. The index pages have the rest."""


@dataclass(frozen=True)
class Recap:
    parts: Mapping[str, list[Line]]
    pages: list[Page]
    """Those that play has touched."""

    @property
    def cover(self) -> str:
        """A place or a thing makes a better cover than a face."""
        favoured = (scene.HEADING, element.NEW, *self.parts)
        return next(
            (line.picture for part in favoured for line in self.parts.get(part, ()) if line.picture), ""
        )

    @property
    def eventful(self) -> bool:
        return any(part != POINTS for part in self.parts)

    def edited(self, left_out: Collection[str], reworded: Mapping[str, str]) -> "Recap":
        """Lines are given by their keys."""
        kept = {
            part: [line.saying(reworded.get(line.key, "")) for line in lines if line.key not in left_out]
            for part, lines in self.parts.items()
        }
        return replace(self, parts={part: lines for part, lines in kept.items() if lines})


def headings() -> list[str]:
    return [*recap_headings(), POINTS]


def draft(record: Record, session: Session, also: Earlier | None = None, *, apart: bool = False) -> Recap:
    """`also` has the pages that a write-up is changing, as they were. `apart`, it tells of no others."""
    world = record.world
    told_before = any(same(section.heading, part) for section in session.sections for part in headings())
    telling = Telling(world, session, first=session.in_play and not told_before)
    earlier, tonight = ({}, {}) if apart else pages_at_publishing(record)
    earlier |= {page_id: page for page_id, page in (also or {}).items() if page_id not in earlier}
    stamped = sorted(world.linking_to(session.id)) if telling.first else []
    touched = filter(None, map(world.page, dict.fromkeys([*earlier, *stamped])))
    pages = [page for page in touched if in_play(page)]
    parts: dict[str, list[Line]] = {part: [] for part in headings()}
    for page in pages:
        before = earlier.get(page.id, page)
        after = page if page.id in (also or ()) else tonight.get(page.id) or page
        for line in kind_for(page).recap(telling, before if type(before) is type(page) else None, after):
            parts[line.part].append(line)
    if not apart:  # Nobody knows what the points were on another evening.
        parts[POINTS] += _closing_points(record, session, earlier)
    return Recap({part: _limited(lines) for part, lines in parts.items() if lines}, pages)


def _limited(lines: list[Line]) -> list[Line]:
    if len(lines) <= MOST_LINES:
        return lines
    return [*lines[:MOST_LINES], Line(lines[0].part, "", (f"And {len(lines) - MOST_LINES:,} more.",))]


def _closing_points(record: Record, session: Session, earlier: Earlier) -> Iterator[Line]:
    def balances() -> dict[str, str]:
        found = record.game.balances(record.world)
        return {name: f"{name}: {counted(left, 'point')}" for name, left in found.items() if left is not None}

    if session.in_play and not any(same(each.heading, POINTS) for each in session.sections):
        yield from (Line(POINTS, name, (words,)) for name, words in balances().items())
        return
    with supposing(record.world, earlier):
        published = balances()
    for name, words in balances().items():
        if published.get(name, words) != words:
            yield Line(POINTS, name, (words,), replaces=(published[name],))


def still_to_enter(record: Record, recap: Recap) -> list[Prompt]:
    """The moves that pages wait for, and what this session's new pages lack. The start page's can wait."""
    waiting = [prompt for prompt in record.game.prompts(record.world) if prompt.page != START]
    new = {line.about for part in (character.NEW, element.NEW) for line in recap.parts.get(part, ())}
    for page in recap.pages:
        if page.id in new and isinstance(page, Character | Element) and (who := authors(page)[0]):
            if not page.title:
                waiting.append(Prompt(who, f"Name the new {page.kind}", page.id, "rename", {"page": page.id}))
            if not page.picture:
                waiting.append(
                    Prompt(who, f"Add a picture of {page.name}", page.id, "set-picture", {"page": page.id})
                )
            lacks = findings(record.game, record.world, page)
            waiting += [Prompt(who, f"{page.name}: {each.message}", page.id) for each in lacks]
    return waiting
