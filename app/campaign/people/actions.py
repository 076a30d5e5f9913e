"""The actions about who sees what, beside those of the roster itself."""

from app.campaign.actions.text_action import LiveMove, TextAction
from app.campaign.people import closed, drafts, pleas, start_page
from app.rules.record import START
from app.rules.refusal import Stale
from app.rules.seat import Right


class RestoreRoster(TextAction):
    """Put the last good start page back, after an edit that left its roster unreadable."""

    action = "restore-roster"
    label = "Put the roster back"
    right = Right.KEEP
    undoable = False

    def run(self, move: LiveMove) -> str:
        if not (text := start_page.kept_text(move.record)):
            raise Stale("The start page has its roster.")
        move.texts[START] = text
        return f"{move.who} put the start page back, with its roster."


ACTIONS = (
    RestoreRoster,
    drafts.RevealDraft,
    drafts.DropDraft,
    pleas.AllowMove,
    pleas.DeclineMove,
    closed.TrustWiki,
)
