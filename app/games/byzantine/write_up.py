"""What a write-up of Byzantine offers beside its notes."""

from app.rules.offers import Offer

_FIGURES = {"input": "Input", "output": "Output", "passion": "Passion", "reason": "What happened"}
_WHICH = {"denizen": "Denizen", "connection": "Connection"}
OFFERS = (
    Offer(
        "add-connection",
        "New connection",
        {
            "denizen": "Denizen",
            "name": "To",
            "namesake": "If the city has that name",
            "kind": "Kind",
            **_FIGURES,
        },
    ),
    Offer("change-connection", "Changed connection", {**_WHICH, **_FIGURES}),
    Offer("end-connection", "Lost connection", {**_WHICH, "reason": "What happened"}),
)
