"""Adding places, factions and things to the world, and linking what is in it."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from app.rules import links
from app.rules.element import Element, Topic
from app.rules.inputs import Name, OptionalLine, OptionalName, PageId, Picture, Prose, control
from app.rules.move import Action, Move
from app.rules.moves.inputs import EntityId
from app.rules.questions import withdrawn
from app.rules.record import P, Page
from app.rules.refusal import Refusal
from app.rules.scene import Link
from app.rules.ties import between


class Pictured(Action):
    """An action that brings somebody or something into play."""

    picture: Picture = ""
    credit: OptionalLine = ""
    """The artist, and where the picture came from."""
    description: Prose = ""

    def presented(self, move: Move, page: P) -> P:
        return replace(
            page,
            picture=self.picture,
            picture_credit=self.credit,
            description=self.description,
            session=move.session,
        )


class IntroduceElement(Pictured):
    """Add a place, a faction or anything else that is in the world."""

    action = "introduce-element"
    label = "Introduce an element"
    draftable = True

    name: Name
    kind: OptionalName = ""
    """Such as Place, Faction or Thing."""

    def element(self, move: Move) -> Element:
        page_id = move.new_id(Element.kind, self.name)
        blank = Element(id=page_id, title=self.name, introduced_by=move.actor.name, category=self.kind)
        return self.presented(move, blank)

    def play(self, move: Move) -> str:
        move.save(self.element(move))
        return f"{move.actor.name} introduced {self.name}."


class FindLink(Action):
    """Say how two things in play are connected."""

    action = "find-link"
    label = "Find a link"
    draftable = True

    one: Annotated[EntityId, Field(title="Link this")]
    other: Annotated[EntityId, Field(title="To this")]
    name: Annotated[OptionalName, Field(title="How are they linked?")] = ""
    """In a few words."""
    contentious: bool = False
    """It sets the two against each other."""
    description: Prose = ""

    def end(self, move: Move, page: str, field: str) -> Page:
        end = links.linkable(move.world, page) or move.world.need(page, Element, field)
        if isinstance(end, Topic) and withdrawn(end):
            raise Refusal("withdrawn", f"{end.name} was withdrawn, and is not in play.", field=field)
        return end

    def link(self, move: Move) -> Link:
        one, other = self.end(move, self.one, "one"), self.end(move, self.other, "other")
        if one.id == other.id:
            raise Refusal(
                "link-ends", f"{one.name} cannot be linked to itself. Choose another.", field="other"
            )
        title = self.name or f"{one.name} and {other.name}"
        return Link(
            id=move.new_id(Link.kind, title),
            title=title,
            between=(one.ref, other.ref),
            found_by=move.actor.name,
            contentious=self.contentious,
            description=self.description,
            session=move.session,
        )

    def play(self, move: Move) -> str:
        move.save(link := self.link(move))
        return f"{move.actor.name} linked {between(link)}."


class SetContentious(Action):
    """Mark a link as a source of strife, or as one no longer."""

    action = "set-contentious"
    label = "Mark a link contentious"

    link: Annotated[PageId, control("page", kinds=["link"])]
    contentious: bool = True

    def play(self, move: Move) -> str:
        link = move.world.need(self.link, Link, "link")
        if link.found_by and not (move.actor.gm or move.actor.is_(link.found_by)):
            move.refuse("author", f"{link.found_by} found this link, so it is for them or the GM to say.")
        move.save(replace(link, contentious=self.contentious))
        return f"{link.name} is {'' if self.contentious else 'no longer '}contentious."
