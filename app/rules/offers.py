"""The moves that a write-up offers beside its notes. A game adds its own as `write_up.OFFERS`."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Offer:
    action: str
    label: str
    fields: Mapping[str, str]
    """The inputs that it asks for, each with its label."""
    given: Mapping[str, object] = field(default_factory=dict)


LINK = Offer(
    "find-link",
    "Link",
    {"one": "Link this", "other": "To this", "name": "How", "contentious": "Contentious"},
)
SHARED = (
    LINK,
    Offer("set-trait", "Trait", {"character": "Character", "trait": "Trait", "rating": "Rating"}),
    Offer("ask", "Mystery", {"page": "About", "question": "The question"}, {"mystery": True}),
    Offer("solve-mystery", "Mystery solved", {"key": "Which Mystery", "answer": "The answer"}),
    Offer("set-loyalty", "Loyalty", {"character": "Character", "faction": "Loyal to"}),
    Offer("set-picture", "Picture", {"page": "Picture of", "picture": "Picture"}),
)
