"""Scenes, and the links that they bring on stage. Each field's docstring shows how it reads on the wiki."""

from dataclasses import dataclass
from typing import ClassVar

from app.rules.element import Topic
from app.rules.record import Page, Ref


@dataclass(frozen=True, slots=True, kw_only=True)
class Link(Topic):
    kind: ClassVar[str] = "link"

    between: tuple[Ref, ...] = ()
    """`Between: A and B`. The audit wants exactly two."""
    found_by: str = ""
    """`Found by: Bo`."""
    contentious: bool = False
    """`Contentious: yes`."""
    withdrawn: bool = False
    """`Status: Withdrawn`: its question found no answer, so it never entered play."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Scene(Page):
    kind: ClassVar[str] = "scene"

    number: int = 0
    """`Number: 3`, counted through the campaign."""
    place: Ref | None = None
    """`Place:`."""
    cast: tuple[Ref, ...] = ()
    """`Cast:`."""
    about: tuple[Ref, ...] = ()
    """`About:`, the links and elements that it brings on stage."""
    in_play: bool = False
    """`Status: In play`."""
