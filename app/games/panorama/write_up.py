"""What a write-up of Panorama offers beside its notes."""

from dataclasses import replace

from app.rules.offers import LINK, Offer

OFFERS = (
    replace(LINK, fields={**LINK.fields, "asker": "Who asked", "question": "Question", "answer": "Answer"}),
    Offer("raise-trait", "Raised trait", {"character": "Character", "trait": "Trait", "to": "Raised to"}),
    Offer("add-trait", "New trait", {"character": "Character", "trait": "Trait", "rating": "Rating"}),
)
