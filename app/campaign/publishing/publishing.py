"""Opening a session, and publishing it: its recap goes on its page."""

import datetime
from dataclasses import replace
from functools import partial
from typing import Annotated

from app.campaign.actions.text_action import LiveMove
from app.campaign.publishing import recap, story
from app.campaign.publishing.publishing_page import Publishing
from app.campaign.publishing.recap_changes import last_played
from app.campaign.record import Record
from app.campaign.storage.history import PUBLISH
from app.campaign.writing_up.drafts import Drafts
from app.campaign.writing_up.write_up import WriteUp
from app.rules.inputs import Carried, OptionalName, Prose
from app.rules.move import Action, Move
from app.rules.record import Session
from app.rules.refusal import Stale
from app.rules.seat import Right
from app.rules.sessions import next_session, timeline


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


class PublishSession(Publishing):
    """Put the recap of what happened since the last publishing on the wiki."""

    action = PUBLISH
    label = "Publish the session"

    story: Prose | None = None
    """The evening in your own words. It stands above the lists."""
    was_story: Annotated[Prose | None, Carried] = None

    def run(self, move: LiveMove) -> str:
        session, drafted = to_publish(move.record, move.today, self.session)
        told = self.story
        if told is not None and self.was_story is not None:
            told = story.merged(self.was_story, told, session.description)
        session = replace(session, title=self.titled(session))
        self.publish(move, session, drafted, told)
        typed = self.model_dump(include={"title", "leave_out", "reword"}, exclude_defaults=True)
        if typed or told:
            typed |= {"notes": told or "", "session": "" if session.in_play else session.id}
            move.afterwards.append(partial(Drafts(move.record.database, move.typist).published, typed))
        return f"{move.who} published {session.name}{'' if session.in_play else ' again'}."


ACTIONS: tuple[type[Action], ...] = (OpenSession, PublishSession, WriteUp)
