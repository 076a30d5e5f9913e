"""When somebody was met, and what happened in a session."""

from collections.abc import Iterator
from functools import partial

from app.campaign.links import appearances
from app.campaign.search.answer import (
    Latitude,
    Named,
    Reply,
    Sources,
    Words,
    asked,
    cite,
    line,
    or_topic,
    says,
    series,
)
from app.campaign.search.answers.people import opening
from app.pages.kinds import kind_for
from app.rules.record import Page, Ref, Session
from app.rules.sessions import place_of, timeline
from app.rules.ties import in_play
from app.rules.world import World, index
from search_index import Filter, words

_LONGEST_ACCOUNT = 900


def _dated(session: Session) -> Words:
    return session, f" ({session.date})" if session.date else ""


def _appearances(sources: Sources, named: Named) -> list[Session]:
    """The sessions that link to it, brought it into play, or have its name in their write-up, in order."""
    world, name = sources.world, words(named.label)
    written = sources.index.saying(
        name[1:] if name[1:] and name[0] == "the" else name, Filter("kind", "session")
    )
    refs = (*appearances.sessions_of(world, named.key), *map(Ref, written))
    found = (world.find(each, Session) for each in refs)
    place = partial(place_of, world)
    return sorted({each.id: each for each in found if each}.values(), key=lambda each: place(each.ref))


def _met(sources: Sources, named: Named | None, which: str, shown: slice) -> Reply | None:
    if not named or not (sessions := _appearances(sources, named)[shown]):
        return None
    dated = series([_dated(each) for each in sessions])
    if named.sort == "topic":
        return says(f"“{named.label}” is {which}written in ", dated, ".")
    return says(cite(sources.world, named), f" {which}appears in ", dated, ".")


@asked(
    or_topic(
        """
    when did we first meet {page} | when did we meet {page} | when did {page} first appear
    {page} first appearance | which session introduced {page} | when was {page} introduced
    when did {page} first show up or turn up | what session did we first see {page} in
    first time we saw {page} | when did we first run into {page} | when did {page} come into the story
    when did we first hear about {page} | when was {page} first mentioned
    when did we first visit or go to {page} | when did we first encounter or come across {page}
    {page}'s debut | earliest session with {page} | when did {page} enter the game
    when did we discover or find {page} | how long have we known {page}
    when was the first time we met {page} | when did we first get to {page} | where did we first meet {page}
    when did {page} originally come up | when did {page} join the campaign
    when did we first lay eyes on {page} | when did we first bump into or cross paths with {page}
    when did {page} first enter the picture | when did we first learn of {page}
    when did {page} first arrive on the scene | which session did we meet {page} in for the first time
    when did we first talk to {page}
""",
        "page",
    ),
    Latitude.SYNONYMS,
)
def first_met(sources: Sources, page: Named | None = None, topic: Named | None = None) -> Reply | None:
    return _met(sources, page or topic, "first ", slice(1))


@asked(
    or_topic(
        """
    when did we last see {page} | when did we last meet {page} | when did {page} last appear
    {page} last seen | last time we saw {page} | when was {page} last around | most recent session with {page}
    {page}'s latest appearance | when did {page} last show up or turn up | when did we last run into {page}
    when was {page} last mentioned | when were we last at {page} | when did we last visit or go to {page}
    how long since we saw {page} | which session was {page} last in | when did we last hear from {page}
    when did {page} last come up | when was the last time we met {page}
    when did we most recently encounter or deal with {page} | where did we last see {page}
    when did we last talk or speak to {page} | when was {page} last in a scene
    when did we last bump into or cross paths with {page} | when did we last lay eyes on {page}
    how long ago did we last come across {page} | when was {page} last on stage or in play
    what was the last session with {page} in it | when did {page} last feature
""",
        "page",
    ),
    Latitude.SYNONYMS,
)
def last_met(sources: Sources, page: Named | None = None, topic: Named | None = None) -> Reply | None:
    return _met(sources, page or topic, "last ", slice(-1, None))


@asked(
    """
    which sessions was {page} in | what sessions does {page} appear in | when have we seen {page}
    how many times have we met {page} | every session with {page} | have we met {page} before
    when were we at {page}
""",
    Latitude.SYNONYMS,
)
def every_meeting(sources: Sources, page: Named) -> Reply | None:
    return _met(sources, page, "", slice(None))


@index(Page)
def _entered(world: World, page: Page) -> Iterator[tuple[str, tuple[int, str]]]:
    if page.session and in_play(page) and (rank := kind_for(page).rank):
        yield page.session.id, (rank, page.id)


def _account(world: World, session: Session | None) -> Reply | None:
    """Its write-up as far as that is short or, if it has none, what entered play in it."""
    if session is None:
        return None
    prose = session.description or next((each.text for each in session.sections if each.text), "")
    if told := opening(prose, _LONGEST_ACCOUNT):
        return Reply([line(_dated(session)), line(told)])
    by_kind: dict[str, list[Page]] = {}
    for _, page_id in world.summary(_entered, session.id, sorted):
        page = world.need(page_id, Page)
        by_kind.setdefault(kind_for(page).plural.lower(), []).append(page)
    new = [line(f"New {plural}: ", series(pages), ".") for plural, pages in by_kind.items()]
    return Reply([line(_dated(session)), *new]) if new else None


_HAPPENED = """
    what happened in {session} | recap of {session} | summarise {session} | what did we do in {session}
    {session} summary | what went on during {session} | what was {session} about | what went down in {session}
    give me a rundown of {session} | catch me up on {session} | what did I miss in {session} | {session} recap
    what took place in {session} | sum up the events of {session} | how did {session} go
    {session} what happened | what did we get up to back in {session} | can you summarize {session} for me
    fill me in on {session} | {session} highlights | I missed {session} | what did the party do in {session}
    the gist of {session} | what did we achieve in {session} | what's the story so far in {session}
    what were the main events of {session} | {session} notes or write-up | what occurred in {session}
    walk me through {session} | overview of {session} | the short version of {session}
"""


@asked(_HAPPENED)
def happened(sources: Sources, session: Named) -> Reply | None:
    return _account(sources.world, sources.world.find(session.key, Session))


@asked(
    _HAPPENED.replace("{session}", "last session")
    + """
    what happened last time | where did we leave off | what did we do last week
    what happened in the previous session | recap the latest session
    what happened in the most recent session | what happened last game or last time we played
"""
)
def last_session(sources: Sources) -> Reply | None:
    return _account(
        sources.world, next((each for each in timeline(sources.world)[::-1] if not each.in_play), None)
    )


@asked(
    """
    what happened this session | what has happened tonight so far | what have we done today
    recap the current session
"""
)
def this_session(sources: Sources) -> Reply | None:
    return _account(sources.world, sources.world.session)


@asked("when was {session} | what date did we play {session} | what day was {session} on", Latitude.OWN_WORDS)
def date(sources: Sources, session: Named) -> Reply | None:
    found = sources.world.find(session.key, Session)
    return says(found, " was played on ", str(found.date), ".") if found and found.date else None


ANSWERS = (first_met, last_met, every_meeting, happened, last_session, this_session, date)
