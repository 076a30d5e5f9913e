"""Writing a session's page: its story, and under that its recap."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from app.campaign.actions.text_action import LiveMove, TextAction
from app.campaign.publishing import recap, story
from app.campaign.publishing.publishing_lists import Wanted, with_headings, with_items
from app.pages.codec import MAX_PAGE_BYTES
from app.pages.telling import POINTS, Line, thumbnail
from app.rules.inputs import Carried, OptionalLine, OptionalName, OptionalText, control
from app.rules.record import Session
from app.rules.refusal import Refusal
from app.rules.seat import Right


class Publishing(TextAction):
    """What the two ways to publish have in common."""

    right = Right.KEEP
    merges = True

    session: Annotated[str, Field(max_length=255), control("page", kinds=["session"])] = ""
    """Leave it empty for the one being played. One that is already published gets what has happened since."""
    title: OptionalText = ""
    leave_out: Annotated[list[OptionalName], Field(default_factory=list, max_length=3_000)]
    """The keys of the recap's lines that are not to be published."""
    reword: Annotated[
        dict[OptionalName, OptionalLine], Field(default_factory=dict, max_length=3_000), Carried
    ]
    """Your own words for some of the recap's lines, by their keys."""
    was_title: Annotated[OptionalText, Carried] = ""

    def titled(self, session: Session) -> str:
        return session.title if self.title in ("", self.was_title) else self.title

    def publish(
        self, move: LiveMove, session: Session, drafted: recap.Recap, told: str | None, *, whole: bool = False
    ) -> None:
        """Write the session's page, as the move's own. With nothing `told`, its story stays."""
        record, drafted = move.record, drafted.edited(self.leave_out, self.reword)
        cover = drafted.cover if session.in_play else ""
        published = replace(session, picture=session.picture or cover, in_play=False)
        move.pages = {session.id: published, **move.pages}
        move.claim(move.pages)
        text = record.codec.write(published, record.store.text(session.id))
        if told is not None:
            text = story.with_story(record.codec, record.world, session.id, text, told, whole=whole)
        lists = {part: [_wanted(line) for line in lines] for part, lines in drafted.parts.items()}
        headings = [part for part, lines in lists.items() if any(line.needed for line in lines)]
        text = with_headings(record.codec, session.id, text, headings, recap.headings())
        text = with_items(record.markup, session.id, text, lists)
        if len(text.encode()) > MAX_PAGE_BYTES:
            raise Refusal(
                "too-long", "A page can hold 1 MB of text, and this recap is more. Leave some of it out."
            )
        move.texts[session.id] = text
        move.save(record.codec.read(session.id, text))


def _wanted(line: Line) -> Wanted:
    content = (*thumbnail(line.picture), " ", *line.words) if line.picture else line.words
    # Points that somebody reworded or took out get no second line.
    return Wanted(content, line.replaces, needed=not (line.replaces and line.part == POINTS))
