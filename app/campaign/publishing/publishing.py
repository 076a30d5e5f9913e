"""Opening a session, and publishing it: its recap goes on its page, and the index pages are refreshed."""

import datetime
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from app.campaign.actions.text_action import LiveMove, TextAction
from app.campaign.publishing import index_pages, recap
from app.campaign.publishing.publishing_lists import Wanted, with_items
from app.campaign.publishing.recap_changes import indexed_as, last_played
from app.campaign.record import Record
from app.campaign.storage.history import PUBLISH
from app.pages.codec import MAX_PAGE_BYTES
from app.pages.prose import merge_prose
from app.pages.telling import POINTS, Line, thumbnail
from app.rules.inputs import Carried, OptionalLine, OptionalName, OptionalText, Prose, control
from app.rules.move import Action, Move
from app.rules.record import Session
from app.rules.referee import supposing
from app.rules.refusal import Refusal, Stale
from app.rules.seat import Right
from app.rules.sessions import next_session, timeline
from wiki_sync.merge import Conflict


def to_publish(record: Record, today: datetime.date, wanted: str = "") -> tuple[Session, recap.Recap]:
    """The session in play. Failing that, a new one if anything has happened, or else the last one again."""
    world = record.world
    upcoming = next_session(world, last_played(record) or today)
    session = world.session or upcoming
    if wanted not in ("", session.id):
        session = world.need(wanted, Session, "session")
        if world.session and not session.in_play:
            message = (
                f"{world.session.name} is in play: publish that. To change {session.name}, edit its page."
            )
            raise Stale(message)
    drafted = recap.draft(record, session)
    if session is upcoming and not (wanted or drafted.eventful) and timeline(world):
        return to_publish(record, today, timeline(world)[-1].id)
    return session, drafted


class OpenSession(Action):
    """Begin the evening. What the table makes from now on is marked with this session."""

    action = "open-session"
    label = "Open a session"
    right = Right.KEEP

    name: OptionalName = ""
    """You can also name it when you publish."""

    def play(self, move: Move) -> str:
        if current := move.world.session:
            raise Stale(f"{current.name} is still in play. Publish it first.")
        session = next_session(move.world, move.today, self.name)
        move.save(session)
        return f"{session.name} has begun."


class PublishSession(TextAction):
    """Put the recap of what happened since the last publishing on the wiki, and refresh the index pages."""

    action = PUBLISH
    label = "Publish the session"
    right = Right.KEEP

    session: Annotated[str, Field(max_length=255), control("page", kinds=["session"])] = ""
    """Leave it empty for the one being played. One that is already published gets what has happened since."""
    title: OptionalText = ""
    story: Prose | None = None
    """The evening in your own words. It stands above the lists."""
    leave_out: Annotated[list[OptionalName], Field(default_factory=list, max_length=3_000)]
    """The keys of the recap's lines that are not to be published."""
    reword: Annotated[
        dict[OptionalName, OptionalLine], Field(default_factory=dict, max_length=3_000), Carried
    ]
    """Your own words for some of the recap's lines, by their keys."""
    was_title: Annotated[OptionalText, Carried] = ""
    was_story: Annotated[Prose | None, Carried] = None

    def run(self, move: LiveMove) -> str:
        record = move.record
        session, drafted = to_publish(record, move.today, self.session)
        move.texts[session.id] = text = self.text(record, session, drafted)
        published = record.codec.read(session.id, text)
        earlier = indexed_as(record)
        if earlier is not None:  # Publishing changes one more page that the indexes list.
            earlier.setdefault(session.id, move.world.page(session.id))
        with supposing(move.world, {session.id: published}):
            move.texts |= index_pages.refreshed(move.world, earlier, record.markup, record.store.text)
        return f"{move.who} published {published.name}{'' if session.in_play else ' again'}."

    def text(self, record: Record, session: Session, drafted: recap.Recap) -> str:
        """The session's page, as publishing leaves it."""
        drafted = drafted.edited(self.leave_out, self.reword)
        published = replace(
            session,
            title=session.title if self.title in ("", self.was_title) else self.title,
            picture=session.picture or (drafted.cover if session.in_play else ""),
            description=self._story(session),
            in_play=False,
        )
        lists = {part: [_wanted(line) for line in lines] for part, lines in drafted.parts.items()}
        text = record.codec.write(published, record.store.text(session.id))
        text = with_items(record.markup, session.id, text, lists)
        if len(text.encode()) > MAX_PAGE_BYTES:
            raise Refusal(
                "too-long", "A page can hold 1 MB of text, and this recap is more. Leave some of it out."
            )
        return text

    def _story(self, session: Session) -> str:
        if self.story is None:
            return session.description
        try:
            base = session.description if self.was_story is None else self.was_story
            return merge_prose(base, self.story, session.description, "the story")
        except Conflict:
            raise Stale(
                "Somebody else wrote this session's story while you typed. "
                "Yours is still here: publish again to put it in place of theirs."
            ) from None


def _wanted(line: Line) -> Wanted:
    content = (*thumbnail(line.picture), " ", *line.words) if line.picture else line.words
    # Points that somebody reworded or took out get no second line.
    return Wanted(content, line.replaces, needed=not (line.replaces and line.part == POINTS))


ACTIONS: tuple[type[Action], ...] = (OpenSession, PublishSession)
